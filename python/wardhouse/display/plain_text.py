"""Numbers and tables for the terminal."""

from collections.abc import Iterable, Sequence


def figure(value: float | None) -> str:
    """Six significant digits, with no exponent for an amount of money."""
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value + 0.0:.6g}"


def span(low: float, high: float) -> str:
    return f"{figure(low)} to {figure(high)}"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> str:
    """A titled block without its empty columns; nothing at all if there are no rows."""
    cells = [[cell if isinstance(cell, str) else figure(cell) for cell in row] for row in rows]
    columns = [column for column in zip(header, *cells, strict=True) if any(column[1:])]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    lines = ["  " + "  ".join(line).rstrip() for line in zip(*padded, strict=True)]
    return "\n".join([title, *lines]) if lines else ""


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))
