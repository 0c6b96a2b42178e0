"""The CMS-HCC model V28: its community and new enrollee segments."""

import re
from pathlib import Path
from typing import Any

import polars as pl

from wardhouse.code_tables.derive.common import CodeTable, find, read_csv, whole_icd10_codes

SOURCE = "CMS: HCC model V28, with the mappings of 2025 to 2027"
MODEL = "CMS-HCC Model V28"

SEGMENTS = {
    "CNA": "non-dual aged",
    "CND": "non-dual disabled",
    "CPA": "partial dual aged",
    "CPD": "partial dual disabled",
    "CFA": "full dual aged",
    "CFD": "full dual disabled",
    "NE": "new enrollee",
}

HEART_FAILURE = ("heart failure", range(221, 227))
LUNG = ("chronic lung disorder", range(276, 281))
INTERACTIONS = {
    "DIABETES_HF_V28": [("diabetes", range(35, 39)), HEART_FAILURE],
    "HF_CHR_LUNG_V28": [HEART_FAILURE, LUNG],
    "HF_KIDNEY_V28": [HEART_FAILURE, ("kidney disease", range(326, 330))],
    "CHR_LUNG_CARD_RESP_FAIL_V28": [LUNG, ("cardiorespiratory failure", range(211, 214))],
    "HF_HCC238_V28": [HEART_FAILURE, ("specified heart arrhythmias", range(238, 239))],
    "gSubUseDisorder_gPsych_V28": [
        ("substance use disorder", range(135, 140)),
        ("psychiatric disorder", range(151, 156)),
    ],
}

# CMS's file calls these chronic, but to code an infarct, a stroke or a coma again a year later is
# an error. Model-labelled.
ACUTE_EVENTS = [202, 228, 229, 248, 249]

FACTOR_COLUMNS = {
    **dict.fromkeys(["segment", "factor", "kind", "description", "coefficient", "sex"], pl.String),
    **dict.fromkeys(["min_age", "max_age"], pl.Int32),
    **dict.fromkeys(["has_medicaid", "is_originally_disabled"], pl.Boolean),
}
SEXES = {"F": "female", "M": "male"}


def tables(folder: Path) -> list[CodeTable]:
    def read(pattern: str, version: str = "V28") -> pl.DataFrame:
        return read_csv(find(folder, pattern)).filter(model_domain="CMS-HCC", model_version=version)

    chronic = read("hcc_is_chronic.csv*").filter(is_chronic="Y").select(_number("hcc"))
    chronic = chronic.remove(pl.col("hcc").is_in(ACUTE_EVENTS))
    categories = read("ra_labels_*").select(
        hcc=_number("cc"),
        description="label",
        is_chronic=_number("cc").is_in(chronic["hcc"].implode()),
    )
    hierarchies = read("ra_hierarchies_*").select(
        hcc=_number("cc_parent"), milder_hcc=_number("cc_child")
    )
    labels = dict(categories.select("hcc", "description").iter_rows())
    factors = [
        {"segment": SEGMENTS[segment], "coefficient": value, **_factor(factor, labels)}
        for name, value in read("ra_coefficients_*", "C28")["coefficient", "value"].iter_rows()
        for segment, factor in [name.split("_", 1)]
        if segment in SEGMENTS
    ]
    coefficients = pl.DataFrame(factors, FACTOR_COLUMNS).cast({"coefficient": pl.Decimal(7, 3)})
    interactions = pl.DataFrame(
        [
            (factor, side, hcc)
            for factor, sides in INTERACTIONS.items()
            for side, (_, hccs) in enumerate(sides, 1)
            for hcc in hccs
        ],
        {"factor": pl.String, "side": pl.Int32, "hcc": pl.Int32},
        orient="row",
    )
    return [
        CodeTable("hcc_codes", _codes(folder), ["code"], SOURCE),
        CodeTable("hcc_categories", categories, ["hcc"], SOURCE),
        CodeTable("hcc_hierarchies", hierarchies, ["hcc"], SOURCE),
        CodeTable("hcc_interactions", interactions, ["factor"], SOURCE),
        CodeTable("hcc_coefficients", coefficients, ["segment", "factor"], SOURCE),
    ]


def _number(column: str) -> pl.Expr:
    return pl.col(column).str.strip_prefix("HCC").cast(pl.Int32)


def _codes(folder: Path) -> pl.DataFrame:
    """A code that a year's mapping drops was retired, and earlier claims still have it."""
    mapped = pl.DataFrame(schema={"code": pl.String, "hcc": pl.Int32})
    for path in sorted(folder.rglob("ra_dx_to_cc_*"), key=lambda path: path.name, reverse=True):
        rows = read_csv(path).filter(model_name=MODEL)
        rows = rows.select(code="diagnosis_code", hcc=_number("cc"))
        mapped = pl.concat([mapped, rows.join(mapped, on="code", how="anti")])
    edits = read_csv(find(folder, "ra_dx_edits*")).filter(model_name=MODEL)
    edits = edits.select(
        code="icd10",
        edited_sex=pl.col("sex").replace_strict({"1": "male", "2": "female"}),
        edited_up_to_age=_number("age_max"),
        edited_from_age=_number("age_min"),
        edited_hcc=_number("cc_override"),
    )
    return pl.concat([mapped, _split_earlier(mapped)]).unique().join(edits, on="code", how="left")


def _split_earlier(mapped: pl.DataFrame) -> pl.DataFrame:
    """A code that was split before the mappings begin, as N18.3 was, if all its parts are mapped.

    It has the categories that they share, or else those of its unspecified part: N18.30.
    """
    whole = whole_icd10_codes().select("code")
    parts = pl.concat(whole.select(part="code", code=pl.col("code").str.head(n)) for n in (3, 4, 5))
    parts = parts.join(whole.join(mapped, on="code", how="anti"), on="code")
    parts = parts.filter(pl.col("part") != pl.col("code"))
    return (
        parts.join(mapped.rename({"code": "part"}), on="part", how="left")
        .filter(pl.col("hcc").is_not_null().all().over("code"))
        .with_columns(is_shared=pl.len().over("code", "hcc") == pl.n_unique("part").over("code"))
        .filter(
            pl.when(pl.col("is_shared").any().over("code"))
            .then("is_shared")
            .otherwise(pl.col("part") == pl.col("code") + "0")
        )
        .select("code", "hcc")
    )


def _factor(name: str, labels: dict[int, str]) -> dict[str, Any]:
    """What CMS's name for a variable says."""
    row: dict[str, Any] = {"factor": name}
    if name in INTERACTIONS:
        words = " with ".join(words for words, _ in INTERACTIONS[name]).capitalize()
        return row | {"kind": "interaction", "description": words}
    if name.startswith("HCC"):
        return row | {"kind": "condition", "description": labels[int(name[3:])]}
    if count := re.fullmatch(r"D(\d+)(P?)", name):
        more = " or more" if count[2] else ""
        return row | {"kind": "count", "description": f"Number of conditions: {count[1]}{more}"}
    row["kind"] = "demographic"
    if name.startswith("OriginallyDisabled"):
        sex = name.partition("_")[2].lower()
        words = f"Originally disabled, {sex}"
        return row | {"description": words, "sex": sex, "is_originally_disabled": True}
    cell = re.fullmatch(r"(?:(N?)MCAID_(N?)ORIGDIS_NE)?([FM])(\d+)(?:_(\d+|GT))?", name)
    if not cell:
        raise SystemExit(f"The coefficients have a variable that this script does not know: {name}")
    no_medicaid, not_disabled, sex, first, last = cell.groups()
    ages = f"{first} or over" if last == "GT" else f"{first}-{last}" if last else first
    row |= {
        "description": f"{SEXES[sex].capitalize()}, aged {ages}",
        "sex": SEXES[sex],
        "min_age": int(first),
        "max_age": None if last == "GT" else int(last or first),
    }
    if no_medicaid is not None:
        row |= {"has_medicaid": not no_medicaid, "is_originally_disabled": not not_disabled}
        row["description"] += ", with Medicaid" * (not no_medicaid)
        row["description"] += ", originally disabled" * (not not_disabled)
    return row
