"""Numbers and tables for the terminal."""

from collections.abc import Container, Iterable, Sequence

from rich.cells import cell_len


def figure(value: float | None) -> str:
    """Six significant digits, with no exponent for an amount of money."""
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value + 0.0:.6g}"


def span(low: float, high: float) -> str:
    return f"{figure(low)} to {figure(high)}"


def aligned(rows: Sequence[Sequence[str]], to_right: Container[int] = ()) -> list[str]:
    """A line a row, padded by the width on screen. `to_right` holds columns' places, from 0."""
    widths = column_widths(rows)

    def padded(place: int, cell: str) -> str:
        gap = " " * (widths[place] - cell_len(cell))
        return gap + cell if place in to_right else cell + gap

    return ["  ".join(map(padded, range(len(row)), row)).rstrip() for row in rows]


def column_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> str:
    """A titled block without its empty columns; nothing at all if there are no rows."""
    cells = [[cell if isinstance(cell, str) else figure(cell) for cell in row] for row in rows]
    columns = [column for column in zip(header, *cells, strict=True) if any(column[1:])]
    lines = [f"  {line}" for line in aligned(list(zip(*columns, strict=True)))]
    return "\n".join([title, *lines]) if lines else ""


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))
