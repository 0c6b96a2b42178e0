"""What was made of a folder: its layout, each file's table and each column's headers."""

from dataclasses import dataclass, field

from wardhouse.onboarding.samples import Header, Sample
from wardhouse.reading.layout import Layout, Table


@dataclass(eq=False)
class Placement:
    """Files of one header, as one table."""

    sample: Sample
    table: Table
    columns: dict[str, list[Header]] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)
    # Column: why its header is less than sure.
    doubts: dict[str, str] = field(default_factory=dict)
    # Header that was left: the column that it came near to.
    near: dict[Header, str] = field(default_factory=dict)
    # What could make a figure wrong.
    warnings: list[str] = field(default_factory=list)

    @property
    def left(self) -> list[Header]:
        used = {header for headers in self.columns.values() for header in headers}
        return [header for header in self.sample.headers if header not in used]

    def first(self, column: str) -> Header | None:
        return self.columns[column][0] if column in self.columns else None

    def has(self, *columns: str) -> bool:
        """Whether any of them is placed and has values, in a file that has any."""
        return any(
            header.values.filled or header.values.cells.is_empty()
            for column in columns
            for header in self.columns.get(column, [])
        )

    def lacks(self, column: str) -> bool:
        return not self.has(column) and any(own.name == column for own in self.table.columns)

    @property
    def missing(self) -> list[str]:
        required = [own.name for own in self.table.columns if own.required]
        present = {*self.columns, *self.constants}
        return [name for name in required if name not in present] + self.table.unmet_needs(present)


@dataclass
class Guess:
    layout: Layout
    placements: list[Placement] = field(default_factory=list)

    def of(self, *tables: str) -> list[Placement]:
        return [own for own in self.placements if own.table.name in tables]

    @property
    def is_complete(self) -> bool:
        return all(
            any(not own.missing for own in self.of(table.name))
            for table in self.layout.tables
            if table.required
        )

    @property
    def placed(self) -> int:
        return sum(len(own.sample.headers) - len(own.left) for own in self.placements)
