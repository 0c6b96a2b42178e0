"""A query's result for the terminal. No column or value is cut, and left-out rows are counted."""

import duckdb

from wardhouse.display.plain_text import aligned, column_widths
from wardhouse.export.columns import NUMBER_TYPES


def result_text(result: duckdb.DuckDBPyRelation, most_rows: int) -> str:
    if result.columns == ["explain_key", "explain_value"]:
        return "\n".join(plan for _, plan in result.fetchall())
    as_text = ", ".join(f"cast(#{place + 1} as varchar)" for place in range(len(result.columns)))
    rows = result.project(as_text).limit(most_rows + 1).fetchall()
    if len(rows) > most_rows:
        footer = (
            f"The first {most_rows:,} of {len(result):,} rows. "
            "For more, raise --rows or use `wardhouse export`."
        )
    else:
        footer = f"{len(rows):,} row{'' if len(rows) == 1 else 's'}"
    cells = [list(map(_visible, row)) for row in (result.columns, *rows[:most_rows])]
    cells.insert(1, ["-" * width for width in column_widths(cells)])
    numbers = [place for place, kind in enumerate(result.types) if kind.id in NUMBER_TYPES]
    return "\n".join([*aligned(cells, to_right=numbers), footer])


def _visible(cell: str | None) -> str:
    """A line break or an escape code in the data must not redraw the table."""
    if cell is None:
        return "NULL"
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in cell)
