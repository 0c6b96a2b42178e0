"""What was read, and what became of it."""

from collections.abc import Callable
from functools import partial

from wardhouse.display.blocks import (
    Column,
    Heading,
    Items,
    Row,
    Section,
    Table,
    Text,
    cents,
)
from wardhouse.display.counts import count, is_small
from wardhouse.display.published import Published
from wardhouse.report.contents import Contents

KINDS = ("read", "kept", "duplicate", "rejected")


def quality(db: Published, contents: Contents) -> Section:
    tables = contents.reconciliation
    passed = db.rows(
        "select count(*) filter (success) as held, count(*) as run from quality.expectation_results"
    )[0]
    table = Column("Table", "source_table")
    return Section(
        "Data quality",
        [
            Text(f"{passed['held']} of the {passed['run']} checks on the data held."),
            Table(
                "Every row read was kept, found to repeat another, or rejected.",
                [table, *_by_kind(_rows)],
                tables,
            ),
            Table(
                "Money is accounted for in the same way, to the cent.",
                [table, *_by_kind(_money)],
                [row for row in tables if row["amount_read"]],
            ),
            Table(
                "Why rows were rejected. quality.rejected_rows has each one's file and line.",
                [table, Column("Reason", "reason"), Column("Rows", "row_count", count)],
                contents.rejections,
            ),
            *_notes([row for row in contents.notices if not row["needs_attention"]]),
        ],
    )


def notice_items(notices: list[Row]) -> list[tuple[str, str]]:
    """Each message once, with all the places that it is about."""
    places: dict[str, list[str]] = {}
    for notice in notices:
        place = ", ".join(filter(None, [notice["source_table"], notice["subject"]]))
        rows = f" ({count(notice['row_count'])} rows)" if notice["row_count"] else ""
        places.setdefault(notice["message"], []).append(place + rows)
    return [
        (about[0], message) if len(about) == 1 else (message.rstrip("."), "; ".join(about))
        for message, about in places.items()
    ]


def _notes(notices: list[Row]) -> list[Heading | Items]:
    return [Heading("Notes"), Items(notice_items(notices))] if notices else []


def _rows(row: Row, kind: str) -> str:
    rows = row[f"rows_{kind}"]
    if kind == "read" and _has_small_part(row):
        return f"about {round(rows, -2):,}" if rows >= 100 else "under 100"
    return count(rows)


def _money(row: Row, kind: str) -> str:
    is_hidden = is_small(row[f"rows_{kind}"]) or (kind == "read" and _has_small_part(row))
    return "hidden" if is_hidden else cents(row[f"amount_{kind}"])


def _has_small_part(row: Row) -> bool:
    """The total must be blurred too, or the part could be had by subtraction."""
    return any(is_small(row[f"rows_{kind}"]) for kind in KINDS)


def _by_kind(cell: Callable[..., str]) -> list[Column]:
    # `format` leaves the text as it is, but sets it right like any number.
    return [Column(kind.capitalize(), partial(cell, kind=kind), format) for kind in KINDS]
