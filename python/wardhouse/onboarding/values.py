"""Draft `values` for a table's coded columns."""

from collections.abc import Iterator

from wardhouse.onboarding.lines import check, nested, quoted, todo
from wardhouse.onboarding.placement import Placement
from wardhouse.onboarding.samples import Header
from wardhouse.onboarding.shapes import MOST_CODES
from wardhouse.onboarding.spellings import guess_values, known_spellings
from wardhouse.reading.layout import Column

_LONGEST_SPELLING = 60
# A code is on many rows. In a short file, a few different ones cannot be told from names.
_FEW = 4


def value_lines(placements: list[Placement]) -> Iterator[str]:
    for column in placements[0].table.stored_columns:
        headers = [header for own in placements if (header := own.first(column.name))]
        if headers and column.name in known_spellings():
            yield from _column_lines(column, headers)


def _column_lines(column: Column, headers: list[Header]) -> list[str]:
    known = known_spellings()[column.name]
    meanings: dict[str, set[str | None]] = {}
    for header in headers:
        found = set(header.values.counts["value"].str.to_lowercase())
        strange = found - known.keys()
        is_coded = len(found) <= MOST_CODES and len(strange) <= max(_FEW, header.values.filled / 3)
        if not is_coded or any(len(text) > _LONGEST_SPELLING for text in found):
            return [
                todo(f"{column.name} has many or long values. Check that it is the right column.")
            ]
        is_full = header.values.filled_share == 1
        for text, ours in guess_values(column.name, header.words, found, is_full).items():
            meanings.setdefault(text, set()).add(ours)
    by_value: dict[str | None, list[str]] = {}
    for text, own in sorted(meanings.items()):
        # One spelling may mean different things in two files.
        by_value.setdefault(next(iter(own)) if len(own) == 1 else None, []).append(quoted(text))
    unplaced = by_value.pop(None, [])
    entries = [f"{quoted(str(ours))}: [{', '.join(own)}]" for ours, own in by_value.items()]
    if read := _doubtful(column, headers, meanings):
        entries.insert(0, check(f"in {_names(headers)}, {read}. If not, say so under `values`."))
    # A column without fixed choices, such as a code system, may hold any name.
    if unplaced and (column.choices or column.name == "claim_type"):
        choices = ", ".join(column.choices or sorted(set(known.values())))
        entries.append(
            todo(f"put {', '.join(unplaced)} of {_names(headers)} under one of: {choices}")
        )
        entries += [] if by_value else [f"# OUR_VALUE: [{unplaced[0]}]"]
    return nested(column.name, entries)


def _doubtful(column: Column, headers: list[Header], guessed: dict[str, set[str | None]]) -> str:
    """Numbers mean what each payer says, and a status of R may be reversed or rejected."""
    is_status = column.name == "claim_status"
    found = {text.lower() for header in headers for text in header.values.counts["value"]}
    known = known_spellings()[column.name]
    meanings: dict[str, set[str | None]] = {
        text: {known[text]} for text in found if text in known and is_status
    }
    meanings |= guessed
    return ", ".join(
        f"{text} is read as {ours}"
        for text, own in sorted(meanings.items())
        if len(own) == 1 and (text.isdigit() or (is_status and len(text) == 1))
        for ours in own
        if ours
    )


def _names(headers: list[Header]) -> str:
    return " and ".join(dict.fromkeys(header.text for header in headers))
