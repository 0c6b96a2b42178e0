"""Draft `files`, `columns` and `file_columns` from the placements."""

import glob
from collections.abc import Iterator
from itertools import groupby
from os.path import commonpath

from wardhouse.onboarding.lines import comment, nested, quoted, todo
from wardhouse.onboarding.placement import Guess, Placement
from wardhouse.onboarding.samples import Header
from wardhouse.onboarding.series import stem
from wardhouse.reading.combining import NUMBER, places_of
from wardhouse.reading.discovery import tables_of
from wardhouse.reading.layout import Column
from wardhouse.reading.names import name_key
from wardhouse.reading.patterns import is_chosen
from wardhouse.reading.source import Source


def file_lines(guess: Guess, sources: list[Source], unplaced: list[Source]) -> Iterator[str]:
    """Only for the tables whose files would not be found by their names."""
    is_claims = guess.layout.name == "claims"
    for table in guess.layout.tables:
        own = [source for each in guess.of(table.name) for source in each.sample.sources]
        named = [s for s in sources if table.name in tables_of(s, guess.layout, {})]
        if own and not set(own) <= set(named):
            yield f"{table.name}: [{', '.join(_patterns(own, sources))}]"
        elif is_claims and set(named) - set(own) - set(unplaced):
            # A file of that name holds another table.
            yield f"{table.name}: [{', '.join(_patterns(own, sources) if own else [])}]"
        elif is_claims and not (own or named or table.required) and _is_near(table.files, unplaced):
            yield f"{table.name}: []"


def column_lines(placements: list[Placement]) -> Iterator[str]:
    """What all the files of a table share."""
    first, *others = map(_entries, placements)
    yield from (
        line for name, line in first.items() if all(own.get(name) == line for own in others)
    )
    for own in placements:
        place = f" in {own.sample.label}" if others else ""
        required = {column.name for column in own.table.columns if column.required}
        for name in own.missing:
            if name in required:
                yield comment(f"{name}:   TODO: required; write your header for it{place}")
            else:
                yield todo(f"{own.table.name} needs {name}{place}.")


def file_column_lines(placements: list[Placement], sources: list[Source]) -> Iterator[str]:
    entries = list(map(_entries, placements))
    for placement, own in zip(placements, entries, strict=True):
        lines = [line for name, line in own.items() if any(e.get(name) != line for e in entries)]
        for pattern in _patterns(placement.sample.sources, sources):
            yield from nested(pattern, lines)


def _patterns(own: list[Source], sources: list[Source]) -> list[str]:
    """A whole folder by its name, so that the next delivery into it is read too."""
    foreign = {
        parent for source in sources if source not in own for parent in source.relative.parents
    }
    names = (
        next((str(p) for p in source.relative.parents[-2::-1] if p not in foreign), source.label)
        for source in own
    )
    patterns = [glob.escape(name) for name in dict.fromkeys(names)]
    # And a run such as claims_2023.csv, claims_2024.csv by what stands before its numbers.
    start = glob.escape(commonpath([source.label for source in own]).rstrip("0123456789"))
    run = f"{start}[0-9]*"
    if len(patterns) > 2 and start and {s for s in sources if is_chosen(s, [run])} == set(own):
        patterns = [run]
    return list(map(quoted, patterns))


def _is_near(names: list[str], unplaced: list[Source]) -> bool:
    return any(name_key(name) in name_key(own.label) for name in names for own in unplaced)


def _entries(placement: Placement) -> dict[str, str]:
    entries = {}
    for column in placement.table.columns:
        if written := _written(placement, column):
            doubt = placement.doubts.get(column.name)
            entries[column.name] = f"{column.name}: {written}" + (
                f"  {comment(f'a guess: {doubt}')}" if doubt else ""
            )
    return entries


def _written(placement: Placement, column: Column) -> str | None:
    if column.name in placement.constants:
        return f"{{constant: {placement.constants[column.name]}}}"
    keys = list(map(name_key, placement.sample.texts))
    numbered = [f"{column.name}_{NUMBER}"] if column.repeats else []
    unasked = next(
        filter(None, (places_of(name, keys) for name in (*numbered, column.name, *column.aliases))),
        [],
    )
    headers = placement.columns.get(column.name, [])
    if [header.position for header in headers] == unasked:
        return None
    if not headers:
        # A header that has our name for it would be read without being asked for.
        is_left = any(header.position in unasked for header in placement.left)
        return "[]" if is_left and not column.required else None
    if column.name == "member_id" and len(headers) > 1:
        return f"{{join: [{', '.join(quoted(header.text) for header in headers)}]}}"
    names = list(_shortened(headers, keys)) if column.repeats else [own.text for own in headers]
    return quoted(names[0]) if len(headers) == 1 else f"[{', '.join(map(quoted, names))}]"


def _shortened(headers: list[Header], keys: list[str]) -> Iterator[str]:
    for pattern, group in groupby(headers, key=stem):
        run = list(group)
        is_all = NUMBER in pattern and places_of(pattern, keys) == [own.position for own in run]
        yield from [pattern] if is_all and len(run) > 1 else (own.text for own in run)
