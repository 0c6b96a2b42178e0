"""What was read, and what became of it."""

from collections.abc import Callable
from functools import partial

from wardhouse.display.blocks import Block, Details, Heading, Items, Text
from wardhouse.display.counts import count, is_small
from wardhouse.display.formats import cents, label
from wardhouse.display.tables import HIDDEN, Column, Table
from wardhouse.report.cautions import by_topic, data_cautions, describe_notices
from wardhouse.report.contents import Contents
from wardhouse.report.drawing import in_currency
from wardhouse.report.headlines import lag_sentence
from wardhouse.report.sections.tie_out import tie_out
from wardhouse.rows import Row

PARTS = {"kept": "Kept", "duplicate": "Repeated", "rejected": "Rejected"}


def quality(contents: Contents) -> list[Block]:
    db, tables = contents.db, contents.reconciliation
    passed = db.row(
        "select count(*) filter (success) as held, count(*) as run from quality.expectation_results"
    )
    attention = [(each.headline.rstrip("."), each.detail) for each in data_cautions(contents)]
    notes = [
        ("", describe_notices(alike))
        for alike in by_topic(contents.notices)
        if not alike[0]["needs_attention"]
    ]
    table = Column("Table", lambda row: label(row["source_table"]))
    reasons = Table(
        "quality.rejected_rows has each one's file and line.",
        [table, Column("Reason", "reason"), Column("Rows", "row_count", count)],
        contents.rejections,
        within="source_table",
        first_rows=30,
    )
    return [
        Text(
            f"{passed['held']} of the {passed['run']} checks on the data held. {lag_sentence(db)}"
        ),
        Items(attention, needs_attention=True),
        Heading("What was read"),
        Table(
            "Every row read was kept, found to repeat or replace another, or rejected.",
            [table, *_by_kind(_rows)],
            tables,
        ),
        Table(
            "Money is accounted for in the same way, to the cent.",
            [table, *_by_kind(_money, db.currency)],
            [row for row in tables if row["amount_read"] or row["amount_kept"]],
        ),
        Heading("How the totals tie out"),
        *tie_out(contents),
        Details("Why rows were rejected", [reasons] * bool(contents.rejections)),
        Details("Notes on the input", [Items(notes)] * bool(notes)),
    ]


def _shown(row: Row) -> list[str]:
    return [part for part in PARTS if not is_small(row[f"rows_{part}"])]


def _rows(row: Row, kind: str) -> str:
    """The rows kept are told elsewhere, so beside a small part it is the total that is blurred."""
    if kind != "read" or len(_shown(row)) == len(PARTS):
        return count(row[f"rows_{kind}"])
    shown = sum(row[f"rows_{part}"] for part in _shown(row))
    return f"just over {shown:,}" if shown else HIDDEN


def _money(row: Row, kind: str) -> str:
    if kind in _shown(row) or len(_shown(row)) == len(PARTS):
        return cents(row[f"amount_{kind}"])
    if kind != "read" or not _shown(row):
        return HIDDEN
    return f"about {cents(sum(row[f'amount_{part}'] for part in _shown(row)))}"


def _by_kind(cell: Callable[..., str], currency: str = "") -> list[Column]:
    # `format` leaves the text as it is, but sets it right like any number.
    return [
        Column(in_currency(heading, cents, currency), partial(cell, kind=kind), format)
        for kind, heading in ({"read": "Read"} | PARTS).items()
    ]
