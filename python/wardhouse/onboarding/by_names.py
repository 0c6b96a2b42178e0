"""Read a folder as any layout but `claims`, by whole names first, in several languages."""

from collections.abc import Collection

from wardhouse.onboarding.by_words import matches, place_by_words
from wardhouse.onboarding.placement import Placement
from wardhouse.onboarding.samples import Folder, Sample
from wardhouse.onboarding.synonyms import guess_columns, is_named_like
from wardhouse.reading.discovery import tables_of
from wardhouse.reading.layout import Layout, Table
from wardhouse.reading.patterns import fits
from wardhouse.reading.source import Source


def place_by_names(folder: Folder, layout: Layout, sources: Collection[Source]) -> list[Placement]:
    named = {source: tables_of(source, layout, {}) for source in sources}
    placements = [
        _place(sample, table, layout)
        for table in layout.tables
        for sample in folder.samples([own for own in sources if table.name in named[own]])
    ]
    # A guess must not add rows to a table that already has its file.
    taken = {name for names in named.values() for name in names}
    others = [own for own in sources if not (named[own] or is_other_file(own, layout))]
    guessed: dict[str, list[Source]] = {}
    for sample in folder.samples(others):
        options = [_place(sample, table, layout) for table in layout.tables]
        # Files of one header may be named for different tables.
        for source in sample.sources:
            if (name := _best_table(source, options, layout)) and name not in taken:
                guessed.setdefault(name, []).append(source)
    return placements + [
        _place(sample, table, layout)
        for table in layout.tables
        for sample in folder.samples(guessed.get(table.name, []))
    ]


def is_other_file(source: Source, layout: Layout) -> bool:
    """One that belongs to the layout, and that we have no use for."""
    return any(fits(name, layout.meta.get("other_files", [])) for name in source.names)


def _place(sample: Sample, table: Table, layout: Layout) -> Placement:
    headers = {header.text: header for header in sample.headers}
    # Another standard's names are exact, and one a letter apart is another column.
    guessed = guess_columns(table, list(headers), is_exact=layout.name != "native")
    placement = Placement(sample, table, {name: [headers[text]] for name, text in guessed.items()})
    if layout.name == "native":
        sure = [match for match in matches(placement, "patient_id") if not match.is_weak]
        if sure and "patient_id" not in placement.columns:
            placement.columns["patient_id"] = [max(sure, key=lambda match: match.score).header]
        place_by_words(placement)
    return placement


def _best_table(source: Source, options: list[Placement], layout: Layout) -> str | None:
    """The table that a file with this name and header most likely holds, if one stands out."""
    scores = {}
    for placement in options:
        sample, table = placement.sample, placement.table
        is_complete, placed = not placement.missing, len(placement.columns)
        is_named = any(is_named_like(name, table) for name in source.names)
        # Without the name, two dates and an id could be anything: most headers must be placed.
        whole = len(sample.texts) if layout.name == "native" else len(table.columns)
        if is_named or (is_complete and placed * 2 > whole):
            scores[table.name] = (is_named and is_complete, is_named, placed)
    best = [name for name, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None
