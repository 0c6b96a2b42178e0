"""Choose the layout that a folder is in."""

from dataclasses import replace

from wardhouse.onboarding.by_names import place_by_names
from wardhouse.onboarding.claims import TABLES, guess_claims
from wardhouse.onboarding.enrolments import ENROLMENTS, place_enrolments
from wardhouse.onboarding.placement import Guess
from wardhouse.onboarding.samples import Folder
from wardhouse.onboarding.synonyms import layouts
from wardhouse.project import project_dir
from wardhouse.reading.discovery import tables_of
from wardhouse.reading.fhir.files import FHIR, holds_fhir
from wardhouse.reading.layout import Layout, Table, load_layout
from wardhouse.reading.names import name_key


def guess_layout(folder: Folder) -> Guess:
    others = dict(layouts())
    native, claims = others.pop("native"), others.pop("claims")
    standards = [
        guess_as(folder, layout) for layout in others.values() if _has_its_headers(folder, layout)
    ]
    if complete := [guess for guess in standards if guess.is_complete]:
        return max(complete, key=lambda guess: guess.placed)
    if holds_fhir(folder.sources):
        return Guess(load_layout(FHIR, project_dir()))
    own = guess_as(folder, native)
    if own.is_complete and not _may_be_claims(own):
        return own
    # Among equals, the first.
    return max(own, guess_as(folder, claims), key=lambda guess: (guess.is_complete, guess.placed))


def guess_as(folder: Folder, layout: Layout) -> Guess:
    if layout.name == FHIR:
        return Guess(layout)
    own = next(table for table in layout.tables if table.name == ENROLMENTS)
    enrolments = place_enrolments(folder, own)
    taken = {source for placement in enrolments for source in placement.sample.sources}
    rest = _guess_as(
        replace(folder, sources=[source for source in folder.sources if source not in taken]),
        replace(layout, tables=[table for table in layout.tables if table is not own]),
    )
    return Guess(layout, rest.placements + enrolments)


def _guess_as(folder: Folder, layout: Layout) -> Guess:
    if layout.name != "claims":
        return Guess(layout, place_by_names(folder, layout, folder.sources))
    guess = guess_claims(folder, layout)
    common = [own for own in folder.sources if set(tables_of(own, layout, {})) - set(TABLES)]
    guess.placements += place_by_names(folder, layout, common)
    return guess


def _has_its_headers(folder: Folder, layout: Layout) -> bool:
    headers = [set(map(name_key, grid.header)) for grid in folder.grids.values()]
    return all(
        any(_has_columns(header, table) for header in headers)
        for table in layout.tables
        if table.required
    )


def _has_columns(header: set[str], table: Table) -> bool:
    return all(
        not header.isdisjoint(map(name_key, (column.name, *column.aliases)))
        for column in table.columns
        if column.required
    )


def _may_be_claims(native: Guess) -> bool:
    """Visits that carry their own diagnoses or billing codes, which this layout would lose."""
    return not native.of("diagnoses", "charges") and any(
        header.words.has("claim", "diagnosis", "hcpcs", "revenue")
        for visits in native.of("visits")
        for header in visits.left
    )
