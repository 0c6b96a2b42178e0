"""What a study hands back: a few sentences and some small tables, none about one patient."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

import polars as pl

# Takes a line that says how far a study has come.
Progress = Callable[[str], None]

# Column types. The report hides a COUNT under 11, and the NUMBERs in its row.
TEXT, FLAG, NUMBER, WHOLE, COUNT = pl.String, pl.Boolean, pl.Float64, pl.Int32, pl.Int64

Columns = Mapping[str, tuple[Any, str]]


def with_interval(name: str, description: str) -> Columns:
    """A figure and its 95% interval, which the report shows in one cell."""
    return {
        name: (NUMBER, description),
        f"{name}_low": (NUMBER, f"The lower end of the 95% interval of {name}."),
        f"{name}_high": (NUMBER, f"The upper end of the 95% interval of {name}."),
    }


@dataclass(frozen=True)
class StudyTable:
    """Published as `studies.<name>`. Start the name with the study's, and leave out `as_of`."""

    name: str
    title: str
    description: str
    rows: pl.DataFrame
    comments: dict[str, str]

    @classmethod
    def of(
        cls,
        name: str,
        title: str,
        description: str,
        columns: Columns,
        rows: Iterable[Mapping[str, Any]],
    ) -> Self:
        """`columns` gives each column's type and description."""
        frame = pl.DataFrame(list(rows), schema={key: kind for key, (kind, _) in columns.items()})
        comments = {key: comment for key, (_, comment) in columns.items()}
        return cls(name, title, description, frame.fill_nan(None), comments)


@dataclass(frozen=True)
class Findings:
    # Printed, and shown in the report line by line, so it must hold no count under 11.
    summary: str
    tables: list[StudyTable]


@dataclass(frozen=True)
class Study:
    name: str
    as_of: date
    findings: Findings
