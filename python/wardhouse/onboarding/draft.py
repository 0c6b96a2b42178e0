"""Draft a wardhouse.yml for a folder of someone's own files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wardhouse.errors import DataError
from wardhouse.onboarding.by_names import is_other_file
from wardhouse.onboarding.headers import read_header
from wardhouse.onboarding.layouts import guess_as, guess_layout
from wardhouse.onboarding.lines import CHECK, TODO, check, comment, nested, printable, quoted, todo
from wardhouse.onboarding.mapping import column_lines, file_column_lines, file_lines
from wardhouse.onboarding.placement import Guess, Placement
from wardhouse.onboarding.remarks import cost_of, left_with_meanings, warnings_of
from wardhouse.onboarding.samples import Folder, open_folder
from wardhouse.onboarding.synonyms import is_named_like
from wardhouse.onboarding.values import value_lines
from wardhouse.project import project_dir
from wardhouse.reading.delimited import UndecodableError
from wardhouse.reading.discovery import tables_of
from wardhouse.reading.fhir.files import FHIR
from wardhouse.reading.layout import load_layout
from wardhouse.reading.source import Source

_INTRODUCTION = [
    "# Drafted by `wardhouse init`. Every entry is a guess. Settle the lines marked TODO, which a",
    "# build needs, and read those marked CHECK, which could make a figure wrong.",
    "# To use a line that is commented out, remove its # and that of each key above it.",
]


@dataclass(frozen=True)
class Draft:
    guess: Guess
    text: str

    @property
    def todos(self) -> list[str]:
        return self._marked(TODO)

    @property
    def summary(self) -> str:
        lines = [f"Layout: {self.guess.layout.name}"]
        for own in self.guess.placements:
            total = len(own.sample.headers)
            read = f"{total - len(own.left)} of {total} columns"
            lines.append(f"  {own.table.name}: {own.sample.label}, {read}")
            if cost := cost_of(own, self.guess.of(own.table.name)):
                lines.append(f"    cost: {cost}")
        if any(own.left for own in self.guess.placements):
            lines.append("The file lists each header that was left, with its likeliest meaning.")
        lines += [*self._marked(CHECK), *self.todos]
        return "\n".join(map(printable, lines))

    def _marked(self, mark: str) -> list[str]:
        lines = (line.strip().removeprefix("# ") for line in self.text.splitlines())
        return [line for line in lines if f"{mark}: " in line]


def draft_settings(path: Path, layout: str | None = None, encoding: str | None = None) -> Draft:
    """Without `layout`, it is worked out. `encoding` is for files that are not Unicode."""
    chosen = load_layout(layout, project_dir()) if layout else None
    folder = open_folder(path, encoding)
    guess = guess_as(folder, chosen) if chosen else guess_layout(folder)
    if guess.layout.name == FHIR:
        # Its resources say what they are, so there is nothing to map.
        return Draft(guess, f"format: {FHIR}\n")
    _require_decoded(folder, guess, encoding)
    if not (chosen or guess.placements):
        reasons = "".join(f"\n{problem}" for problem in folder.problems.values())
        raise DataError(
            f"{path}: no file looks like members, claims, patients or visits, so nothing was "
            f"written. To map them yourself, start with `--format claims` or `native`.{reasons}"
        )
    tables = {table.name: own for table in guess.layout.tables if (own := guess.of(table.name))}
    placed = {source for own in guess.placements for source in own.sample.sources}
    unplaced = [own for own in folder.sources if own not in placed]
    parts = [
        _INTRODUCTION,
        [*_remarks(guess), *_file_remarks(folder, guess, unplaced)],
        [f"format: {guess.layout.name}", *([f"encoding: {quoted(encoding)}"] if encoding else [])],
        nested("files", file_lines(guess, folder.sources, unplaced)),
        nested("columns", (x for t, own in tables.items() for x in nested(t, column_lines(own)))),
        nested(
            "file_columns",
            (line for own in tables.values() for line in file_column_lines(own, folder.sources)),
        ),
        nested("values", (x for t, own in tables.items() for x in nested(t, value_lines(own)))),
        *(list(_left_lines(own)) for own in guess.placements),
    ]
    return Draft(guess, "\n\n".join("\n".join(part) for part in parts if part) + "\n")


def _require_decoded(folder: Folder, guess: Guess, encoding: str | None) -> None:
    """A draft without a table's headers would only have to be thrown away."""
    for source, problem in folder.problems.items():
        is_wanted = not guess.is_complete or any(
            read_header(name).has("claim", "member", "coverage", "pharmacy")
            or any(is_named_like(name, table) for table in guess.layout.tables)
            for name in source.names
        )
        if isinstance(problem, UndecodableError) and is_wanted:
            raise DataError(
                f"{source.label} is not {encoding or 'Unicode'} text, so nothing was written. "
                "Run again with its code page: `--encoding cp1252` (Western), cp1251 "
                "(Russian), cp1257 (Baltic) or gb18030 (Chinese)."
            )


def _remarks(guess: Guess) -> Iterator[str]:
    for own in guess.placements:
        if cost := cost_of(own, guess.of(own.table.name)):
            yield comment(f"The cost in {own.sample.label} is {cost}.")
    for own in guess.placements:
        for warning in warnings_of(own, guess.of(own.table.name)):
            yield check(f"{own.sample.label}: {warning}")
    for table in guess.layout.tables:
        files = [source for own in guess.of(table.name) for source in own.sample.sources]
        is_guessed = any(not tables_of(source, guess.layout, {}) for source in files)
        # Claims and members are reconciled by their ids, but a charge may have none.
        if len(files) > 1 and is_guessed and guess.layout.name != "claims":
            yield check(f"each file listed for {table.name} must hold other rows of it.")
        if table.required and not guess.of(table.name):
            yield todo(f"no file found for the required table {table.name}; name it under `files`.")


def _file_remarks(folder: Folder, guess: Guess, unplaced: list[Source]) -> Iterator[str]:
    for source in unplaced:
        if is_other_file(source, guess.layout):
            continue
        if source in folder.problems:
            yield todo(str(folder.problems[source]))
        elif source.form == "unsupported":
            yield todo(f"{source.label} cannot be read. If it is a table, save it as CSV.")
        else:
            yield check(f"{source.label} is not read. If it is a table, name it under `files`.")


def _left_lines(placement: Placement) -> Iterator[str]:
    if left := list(left_with_meanings(placement)):
        yield comment(f"Not read from {placement.sample.label}, with what each most likely is:")
        yield from (comment(f"  {names}: {meaning}") for names, meaning in left)
