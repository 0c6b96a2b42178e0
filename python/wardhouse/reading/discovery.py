"""Decide which files hold which table."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from rapidfuzz.fuzz import ratio

from wardhouse.errors import DataError, UsageError
from wardhouse.reading.fhir.files import FHIR, holds_fhir
from wardhouse.reading.findings import Findings, Note
from wardhouse.reading.layout import Layout, Table, layout_names, load_layout
from wardhouse.reading.names import name_key
from wardhouse.reading.patterns import fits, is_chosen
from wardhouse.reading.plan import TablePlan, plan_tables
from wardhouse.reading.source import Source, data_files, folder_stem
from wardhouse.reading.table_file import TableFile
from wardhouse.reading.workbook import sheets
from wardhouse.settings.reading import ReadingSettings

Patterns = Mapping[str, list[str]]

_NEAR_MISS_RATIO = 82


def list_sources(folder: Path) -> list[Source]:
    """The folder's files, with each workbook as its sheets."""
    sources = []
    for file in data_files(folder):
        try:
            sources += sheets(file) if file.form == "workbook" else [file]
        except DataError:
            # A damaged workbook is reported only if a table turns out to need it.
            sources.append(file)
    return sources


def find_tables(
    folder: Path, layout: Layout, chosen: Patterns, findings: Findings
) -> dict[str, list[Source]]:
    """The readable sources of each table. `chosen` is the `files` setting."""
    sources = list_sources(folder)
    for name, patterns in chosen.items():
        findings.problems += [
            UsageError(
                f"files.{name}: nothing in {folder} matches '{pattern}'. Write the path as it is "
                "inside the input folder."
            )
            for pattern in patterns
            if not any(is_chosen(source, [pattern]) for source in sources)
        ]
    found: dict[str, list[Source]] = {table.name: [] for table in layout.tables}
    unused = []
    for source in sources:
        names = tables_of(source, layout, chosen)
        if names and source.form != "unsupported":
            for name in names:
                found[name].append(source)
        else:
            unused.append(source)

    for table in layout.tables:
        with findings.collecting():
            _refuse_rivals(table, found[table.name], table.name in chosen)
    absent = [table for table in layout.tables if not found[table.name]]
    for source in unused:
        with findings.collecting():
            findings.notes.append(_unused(source, layout, chosen, absent))
    if missing := [table.name for table in absent if table.required]:
        problem = (
            f"{folder}: no file for the required table {' or '.join(missing)} of the "
            f"{layout.name} layout."
        )
        # Whatever else is wrong would follow from the wrong layout.
        if other := _fitting_layout(sources, layout):
            raise DataError(
                f"{problem} The folder looks like the {other} layout: use `--format {other}`."
            )
        findings.problems.append(
            DataError(
                f"{problem} Run `wardhouse init` on the folder: it works out the layout, and "
                "drafts the settings that map your files."
            )
        )
    return found


def tables_of(source: Source, layout: Layout, chosen: Patterns) -> list[str]:
    """By the user's patterns, or else by the name of its sheet, its file or its nearest folder."""
    if names := [name for name, patterns in chosen.items() if is_chosen(source, patterns)]:
        return names
    for name in source.names:
        named = [table.name for table in layout.tables if fits(name, table.files)]
        if named:
            return [table for table in named if table not in chosen]
    return []


def _refuse_rivals(table: Table, sources: list[Source], is_user_choice: bool) -> None:
    """Stop where two files may be the same data: another form of one, or a copy elsewhere."""
    claims: dict[object, set[PurePosixPath]] = defaultdict(set)
    for source in sources:
        path = source.relative
        claims[path.parent, source.stem.casefold()].add(path)
        if is_user_choice:
            continue
        homes = [parent for parent in path.parents if fits(folder_stem(parent), table.files)]
        if homes:
            claims[folder_stem(homes[-1]).casefold()].add(homes[-1])
        else:
            name = next(name for name in source.names if fits(name, table.files))
            claims[name.casefold()].add(path)
    for rivals in claims.values():
        if len(rivals) > 1:
            raise DataError(
                f"{' and '.join(sorted(map(str, rivals)))} each hold the table {table.name}. "
                "Remove the extra one, or say which to read under "
                f"`files: {{{table.name}: [...]}}` in wardhouse.yml."
            )


def _unused(source: Source, layout: Layout, chosen: Patterns, absent: list[Table]) -> Note:
    """A note on a file that is not read, or a stop where a table or a part of one would be lost."""
    lacking = [table for table in absent if table.name not in chosen]
    if source.form == "unsupported" and (names := tables_of(source, layout, chosen)):
        is_a_part = names[0] in chosen or not any(
            fits(source.stem, table.files) for table in layout.tables
        )
        if is_a_part or names[0] in (table.name for table in lacking):
            raise DataError(
                f"{source.label}: this kind of file cannot be read. Save it as .csv, .csv.gz, "
                ".parquet or .xlsx, or move it out of the folder."
            )
    if any(fits(name, layout.meta.get("other_files", [])) for name in source.names):
        return Note(None, source.label, "other_file", "not read")
    for table in lacking:
        if _is_near(source, table) and not table.is_named_exactly:
            raise DataError(
                f"{source.label}: named much like the table {table.name}, which has no file. "
                f"Rename it, or name it under `files: {{{table.name}: [...]}}` in "
                "wardhouse.yml; an empty list there leaves the table out."
            )
    near = [table.name for table in layout.tables if _is_near(source, table)]
    detail = f"not read, though named like {near[0]}" if near else "matches no table"
    return Note(None, source.label, "unused_file", detail)


def _is_near(source: Source, table: Table) -> bool:
    return any(
        wanted in name or ratio(wanted, name.strip("0123456789")) >= _NEAR_MISS_RATIO
        for wanted in map(name_key, table.files)
        for name in map(name_key, source.names)
    )


def _fitting_layout(sources: list[Source], layout: Layout) -> str | None:
    """Another layout whose required tables are all here, under their own names and headers."""
    fitting = {FHIR: 0} if layout.name != FHIR and holds_fhir(sources) else {}
    for name in layout_names(layout.project):
        other = load_layout(name, layout.project)
        files = {table: source for source in sources for table in tables_of(source, other, {})}
        if name != layout.name and all(
            plan.table.name in files and _has_header(files[plan.table.name], plan)
            for plan in plan_tables(other, ReadingSettings())
            if plan.table.required
        ):
            fitting[name] = len(files)
    return max(fitting, key=lambda name: fitting[name], default=None)


def _has_header(source: Source, plan: TablePlan) -> bool:
    try:
        TableFile(source, plan)
    except DataError:
        return False
    return True
