"""What is wrong with the data: a headline for anyone, and the detail for whoever mends it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from wardhouse.display.counts import count, is_small, without_small_counts
from wardhouse.display.formats import label, listed, words
from wardhouse.report.contents import Contents
from wardhouse.rows import Row

# A table's rejected rows or money are an alert from this share of what was read.
NOTABLE_LOSS = 0.01
# Headlines by topic. Any other topic's is the first sentence of its message.
GRAVE_NOTICES = {
    "billed_as_cost": "Costs are billed charges, which are usually far above what was paid.",
    "demo_models": "The scores come from models of made-up data, and mean nothing for real people.",
    "incomplete_months_used": "The latest months look incomplete, so their cost may be too low.",
    "no_patient_resources": "Nobody's age, sex or death is known.",
    "short_history": "The data covers under a year, so it undercounts a year's care.",
    "unused_file": "Some files were not read.",
    "volume_high": "Some months have far too many {tables}: a delivery may be doubled.",
    "volume_low": "Some months have far too few {tables}: a delivery may be missing.",
}
NOTICES = GRAVE_NOTICES | {
    "after_as_of": "Some {tables} are dated after the period, and are left out.",
    "codes_not_icd": "Some diagnoses are not ICD codes, so measures of illness miss them.",
    "codes_too_short": "Some diagnosis codes are cut short, so measures of illness miss them.",
    "implausible_values": "Some values in {tables} are hard to believe. They are counted as given.",
    "often_missing": "A field is often empty in {tables}.",
    "several_units": "Some measurements come in several units, which are kept apart.",
    "suspected_duplicates": "Some {tables} look as if they were entered twice.",
    "unknown_spelling": "Some values in {tables} were not understood, and count as unknown.",
    "unmapped_cost_category": "Some charges are in a category that is not known.",
}
# These name a file or a column. Any other subject may be a value that only a few people have.
STRUCTURAL_TOPICS = {
    *("unused_column", "unused_file", "other_file", "skipped_rows", "format", "missing_values"),
    *("often_missing", "unknown_spelling", "short_follow_up", "damaged_look_up"),
    *("implausible_values", "suspected_duplicates"),
}


@dataclass(frozen=True)
class Caution:
    headline: str
    detail: str
    # Whether the report's figures may be far off.
    is_grave: bool = False


def data_cautions(contents: Contents) -> Iterator[Caution]:
    for loss in _losses(contents):
        yield Caution(loss, "quality.rejected_rows has each one's reason.", is_grave=True)
    for result in contents.warnings:
        place = ", ".join(filter(None, [result["table_name"], result["column_name"]]))
        detail = without_small_counts(result["detail"] or f"{result['expectation']} failed.")
        headline = f"A check on the {words(result['table_name'].rpartition('.')[2])} failed."
        yield Caution(headline, f"{detail} In {place}{_rows(result['unexpected_count'])}.")
    for alike in by_topic(contents.notices):
        topic, tables = alike[0]["topic"], sorted({row["source_table"] for row in alike} - {""})
        if alike[0]["needs_attention"]:
            headline = NOTICES.get(topic, "").format(tables=listed(tables))
            headline = headline or first_sentence(alike[0]["message"])
            yield Caution(headline, describe_notices(alike), topic in GRAVE_NOTICES)


def by_topic(notices: list[Row]) -> list[list[Row]]:
    return [list(alike) for _, alike in groupby(notices, lambda notice: notice["topic"])]


def describe_notices(alike: list[Row]) -> str:
    """Their message once, with all the places that it is about."""

    def place(notice: Row) -> str:
        is_named = notice["topic"] in STRUCTURAL_TOPICS or not is_small(notice["row_count"])
        parts = [notice["source_table"], notice["subject"] * is_named]
        return ", ".join(filter(None, parts)) + _rows(notice["row_count"])

    places = "; ".join(dict.fromkeys(map(place, alike)))
    return alike[0]["message"] + f" In {places}." * bool(places)


def first_sentence(message: str) -> str:
    return re.split(r"(?<=\.) (?=[A-Z`]|\w+\.\w)", message, maxsplit=1)[0]


def _rows(rows: int | None) -> str:
    return f" ({count(rows)} rows)" if rows else ""


def _losses(contents: Contents) -> Iterator[str]:
    shares = []
    for table in contents.reconciliation:
        name, rows, amount = (
            table[k] for k in ("source_table", "rows_rejected", "amount_rejected")
        )
        if is_small(rows):
            continue
        if amount and abs(float(amount)) >= NOTABLE_LOSS * abs(float(table["amount_read"])):
            of_all = (
                f", {amount / table['amount_read']:.1%} of all," if table["amount_read"] else ""
            )
            lost = contents.db.money(amount)
            yield f"{label(name)} of {lost}{of_all} were rejected and left out."
        elif rows >= NOTABLE_LOSS * table["rows_read"]:
            shares.append(f"{rows / table['rows_read']:.1%} of {name}")
    if shares:
        yield f"{listed(shares)} were rejected and left out."
