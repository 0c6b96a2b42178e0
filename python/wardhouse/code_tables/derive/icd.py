"""Every ICD-9-CM, ICD-10-CM and ICD-10-PCS code, with its description and CCS group."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import polars as pl

from wardhouse.code_tables.derive.ccs import heading_groups, read_appendix, read_hcup, with_groups
from wardhouse.code_tables.derive.common import CodeTable, find, read_text

KEY = ["system", "code"]
GROUPED = {"code": 0, "ccs": 1, "description": 2, "ccs_name": 3}

# Later codes whose neighbours would mislead. These groups are model-labelled.
LATER_GROUPS = {
    "U070": "133",  # Vaping-related disorder: other lower respiratory disease.
    "U071": "7",  # COVID-19: viral infection.
    "U099": "7",
    "E11A": "49",  # Type 2 diabetes in remission: diabetes without complication.
    "QA0": "216",  # Genetic neurodevelopmental disorders: nervous system congenital anomalies.
    "I5A": "104",  # Non-ischemic myocardial injury: other and ill-defined heart disease.
    "J1282": "122",  # Pneumonia due to COVID-19.
}

# A head injury with death before waking has no later encounter.
NEVER_VALID = r"^S06..[78][DS]$"


def tables(folder: Path) -> list[CodeTable]:
    icd10 = read_hcup(find(folder, "ccs_dx_icd10cm_*"), **GROUPED)
    icd9 = read_appendix(find(folder, "CCS-SingleDiagnosisGrouper*"))
    pcs = read_hcup(find(folder, "ccs_pr_icd10pcs_*"), **GROUPED)
    volume3 = read_hcup(find(folder, "$prref*"), 1, code=0, ccs=1, ccs_name=2, description=3)
    diagnoses = _named(_icd9(folder, icd9), _icd10(folder, icd10), names=[icd9, icd10])
    procedures = _named(
        with_groups(_first(_listed(folder, "CMS32_DESC_LONG_SG*"), volume3), volume3),
        with_groups(_first(_listed(folder, "icd10pcs[-_]codes*"), pcs), pcs),
        names=[pcs, volume3],
    )
    return [
        CodeTable(
            "diagnosis_codes",
            diagnoses,
            KEY,
            "NCHS and CMS: ICD-9-CM v32, ICD-10-CM 2016 to April 2026. AHRQ: CCS 2015 and 2019.1",
        ),
        CodeTable(
            "procedure_codes",
            procedures,
            KEY,
            "CMS: ICD-9-CM v32, ICD-10-PCS 2016 to 2024. AHRQ: CCS 2015 and 2020.1",
        ),
    ]


def _named(icd9: pl.DataFrame, icd10: pl.DataFrame, names: list[pl.DataFrame]) -> pl.DataFrame:
    """Both systems share their groups, so each group has one name: the first given."""
    groups = pl.concat(part.select("ccs", "ccs_name") for part in names).unique("ccs", keep="first")
    # Some public files give only the group, as a code of the system `ccs`.
    themselves = groups.select("ccs", code="ccs", description="ccs_name", is_ccs_inferred=False)
    systems = {"icd9": icd9, "icd10": icd10, "ccs": themselves}
    rows = pl.concat(
        [codes.with_columns(system=pl.lit(name)) for name, codes in systems.items()], how="diagonal"
    )
    first = [*KEY, "description", "ccs", "ccs_name"]
    return rows.join(groups, on="ccs", how="left").select(*first, pl.exclude(first))


def _first(*lists: pl.DataFrame) -> pl.DataFrame:
    """Each code of any list, described by the first that has it."""
    rows = pl.concat(codes.select("code", "description") for codes in lists)
    return rows.unique("code", keep="first")


def _listed(folder: Path, pattern: str) -> pl.DataFrame:
    rows = re.findall(r"^(\w+) +(.*\S)", read_text(find(folder, pattern)), re.M)
    return pl.DataFrame(rows, schema=["code", "description"], orient="row")


def _with_headings(codes: pl.DataFrame, titles: pl.DataFrame) -> pl.DataFrame:
    headings = heading_groups(codes).join(titles, on="code", how="left")
    return pl.concat(
        [
            codes.with_columns(is_billable=True),
            headings.with_columns(is_billable=False, is_ccs_inferred=pl.col("ccs").is_not_null()),
        ],
        how="diagonal",
    )


def _icd9(folder: Path, grouped: pl.DataFrame) -> pl.DataFrame:
    untitled = grouped.select("code", description=pl.lit(None, pl.String))
    # Only abbreviations describe retired codes. A category has a better title in the seeds.
    retired = read_hcup(find(folder, "cci2015*"), code=0, description=1)
    retired = retired.filter(pl.col("code").str.len_chars() > 3)
    codes = _first(_listed(folder, "CMS32_DESC_LONG_DX*"), retired, untitled)
    rows = _with_headings(with_groups(codes, grouped), untitled.clear())
    # An E code's category has four characters.
    return rows.filter(~pl.col("code").str.contains(r"^E..$"))


def _icd10(folder: Path, grouped: pl.DataFrame) -> pl.DataFrame:
    book = ElementTree.fromstring(read_text(find(folder, "icd10c*tabular*.xml*")))
    tabular = pl.DataFrame(
        [row for top in book.iterfind("chapter/section/diag") for row in _walk(top, {})],
        schema=["code", "description", "is_whole"],
        orient="row",
    ).filter(~pl.col("code").str.contains(NEVER_VALID))
    # A code that was later split or dropped stays whole, since older claims have it.
    codes = _first(
        tabular.filter("is_whole"),
        _listed(folder, "icd10cm[-_]codes*"),
        read_hcup(find(folder, "CCIR_*"), 2, code=0, description=1),
        grouped,
    )
    rows = with_groups(codes, grouped)
    for start, ccs in LATER_GROUPS.items():
        is_later = pl.col("is_ccs_inferred") & pl.col("code").str.starts_with(start)
        rows = rows.with_columns(ccs=pl.when(is_later).then(pl.lit(ccs)).otherwise("ccs"))
    return _with_headings(rows, _first(tabular)).drop_nulls("description")


def _walk(entry: ElementTree.Element, endings: dict[str, str]) -> Iterator[tuple[str, str, bool]]:
    """The tabular list gives seventh characters once, for all the codes under a heading."""
    code, title = entry.findtext("name", "").replace(".", ""), entry.findtext("desc", "")
    own = {each.attrib["char"]: each.text or "" for each in entry.iterfind("sevenChrDef/extension")}
    endings, children = own or endings, entry.findall("diag")
    yield code, title, not (children or endings)
    for child in children:
        yield from _walk(child, endings)
    if not children:
        for character, meaning in endings.items():
            yield code.ljust(6, "X") + character, f"{title}, {meaning}", True
