"""The clinical seeds against pycomorb, an independent implementation of Quan's lists."""

import runpy
from itertools import combinations
from pathlib import Path
from string import ascii_uppercase, digits

import duckdb
import jinja2
import polars as pl
import pycomorb
import pytest
from ruamel.yaml import YAML

from support import public_data

ROOT = Path(__file__).parents[3]
SEEDS = ["comorbidities", "comorbidity_codes", "diagnosis_chapters", "diagnosis_categories"]
SCORES = {
    "charlson": "Charlson Comorbidity Index",
    "elixhauser": "Elixhauser Comorbidity Index",
}
# These lie inside Quan's range 490-505 but are no ICD-9 codes; pycomorb's Charlson omits them.
UNASSIGNED_ICD9 = ["497", "498", "499"]
# ICD-10-CM added these kinds of diabetes after Quan's lists.
LATER_DIABETES = ["E08", "E09"]

every_list = pytest.mark.parametrize(
    ("scale", "system"), [(scale, system) for scale in SCORES for system in ("icd9", "icd10")]
)


def seed(name):
    return pl.read_csv(ROOT / "seeds" / "clinical" / f"{name}.csv", infer_schema=False)


def plausible_codes(system):
    first = digits + "VE" if system == "icd9" else ascii_uppercase
    endings = [f"{number:0{width}}" for width in (2, 3, 4) for number in range(10**width)]
    codes = pl.DataFrame({"first": list(first)}).join(pl.DataFrame({"rest": endings}), how="cross")
    return codes.select(code=pl.col("first") + pl.col("rest")).filter(
        ~pl.col("code").str.head(3).is_in(UNASSIGNED_ICD9 if system == "icd9" else LATER_DIABETES)
    )


def our_conditions(diagnoses, scale, system):
    """One row for each id and condition that counts, with its weight."""
    prefixes = seed("comorbidity_codes").filter(scale=scale, system=system)
    found = (
        pl.concat(diagnoses.select("id", code_prefix=pl.col("code").str.head(n)) for n in (3, 4, 5))
        .join(prefixes, on="code_prefix")
        .select("id", "condition")
        .unique()
    )
    return found.join(seed("comorbidities").filter(scale=scale), on="condition").join(
        found, left_on=["id", "superseded_by"], right_on=["id", "condition"], how="anti"
    )


def their_result(diagnoses, scale, system):
    return pycomorb.comorbidity(
        scale,
        diagnoses.with_columns(age=0),
        icd_version=system,
        implementation="quan",
        weights="charlson" if scale == "charlson" else "van_walraven",
        return_categories=True,
    )


@every_list
def test_each_condition_holds_the_same_codes_as_in_pycomorb(scale, system):
    diagnoses = plausible_codes(system).with_columns(id="code")
    ours = our_conditions(diagnoses, scale, system).group_by("condition").agg("id")
    theirs = their_result(diagnoses, scale, system)
    flags = theirs.select(pl.exclude("id", "^Age.*$", "^(Charlson|Elixhauser) .*$"))

    # The two name their conditions differently, so the sets of codes are what is compared.
    assert {frozenset(codes) for codes in ours["id"]} == {
        frozenset(theirs["id"].filter(flag == 1)) for flag in flags
    }


@every_list
def test_every_pair_of_conditions_scores_as_in_pycomorb(scale, system):
    ends = (
        seed("comorbidity_codes")
        .filter(scale=scale, system=system)
        .filter(~pl.col("code_prefix").str.head(3).is_in(LATER_DIABETES))
        .group_by("condition")
        .agg(first=pl.col("code_prefix").min(), last=pl.col("code_prefix").max())
    )
    pairs = list(combinations([*ends["first"], *ends["last"]], 2))
    diagnoses = pl.DataFrame(
        [(number, code) for number, pair in enumerate(pairs) for code in pair],
        schema=["id", "code"],
        orient="row",
    )
    weights = our_conditions(diagnoses, scale, system).cast({"weight": int})
    ours = weights.group_by("id").agg(pl.col("weight").sum())
    theirs = their_result(diagnoses, scale, system).select("id", SCORES[scale])

    assert dict(ours.rows()) == dict(theirs.rows())


@pytest.mark.parametrize("scale", SCORES)
@pytest.mark.parametrize("category", LATER_DIABETES)
def test_later_kinds_of_diabetes_count_as_e13_does(scale, category):
    def conditions(start):
        codes = pl.DataFrame([{"id": end, "code": start + end} for end in "012345689"])
        return sorted(our_conditions(codes, scale, "icd10").rows())

    assert len(conditions(category)) == 9
    assert conditions(category) == conditions("E13")


def test_a_stem_counts_only_if_all_its_children_do():
    stems = seed("comorbidity_stems").filter(scale="charlson")
    placed = dict(stems.select("stem", "condition").rows())
    for stem in ["250", "E08", "E09", "E10", "E11", "E12", "E13", "E14"]:
        assert placed[stem] == "diabetes_without_complications"
    assert placed["K70"] == "mild_liver_disease"
    assert not {"403", "443", "572", "K72"} & placed.keys()


def test_the_stems_follow_from_the_lists():
    tables = public_data("../reference/icd_descriptions")
    script = runpy.run_path(ROOT / "seeds" / "clinical" / "comorbidity_stems.py")
    codes = script["full_codes"](tables / "CMS32_DESC_LONG_DX.txt", *tables.glob("*tabular*"))
    assert script["stems"](codes).equals(seed("comorbidity_stems"))


def test_the_diabetes_outcome_has_every_kind():
    outcomes = YAML(typ="safe").load(ROOT / "python" / "wardhouse" / "settings" / "outcomes.yml")
    stems = seed("comorbidity_stems").filter(condition="diabetes_without_complications")
    assert set(stems["system"] + ":" + stems["stem"]) <= set(
        outcomes["diabetes"]["event"]["diagnoses"]
    )


@pytest.mark.parametrize("system", ["icd9", "icd10"])
def test_every_category_lies_in_exactly_one_chapter(system):
    categories = seed("diagnosis_categories").filter(system=system)
    placed = categories.join(seed("diagnosis_chapters"), on="system").filter(
        pl.col("category").is_between(pl.col("first_category"), pl.col("last_category"))
    )
    assert sorted(placed["category"]) == sorted(categories["category"])


def problems_found(extra_code=None):
    """Runs the dbt test of the seeds, optionally with one more row in comorbidity_codes."""
    template = (ROOT / "tests" / "dbt" / "reference_codes_are_well_formed.sql").read_text()
    query = jinja2.Template(template).render(
        ref=str, matches=lambda value, pattern: f"regexp_full_match({value}, '{pattern}')"
    )
    with duckdb.connect() as connection:
        for name in SEEDS:
            connection.from_arrow(seed(name).to_arrow()).create(name)
        if extra_code:
            connection.execute("insert into comorbidity_codes values (?, ?, ?, ?)", extra_code)
        return [problem for problem, _ in connection.execute(query).fetchall()]


def test_the_seeds_are_well_formed():
    assert problems_found() == []


@pytest.mark.parametrize(
    ("condition", "system", "code", "problem"),
    [
        ("dementia", "icd10", "G3l1", "malformed"),
        ("dementia", "icd10", "g312", "malformed"),
        ("dementia", "icd10", "G31.2", "malformed"),
        ("dementia", "icd9", "G312", "malformed"),
        ("dementia", "icd11", "G312", "malformed"),
        ("dementia", "icd10", "G301", "shorter prefix"),
        ("dementai", "icd10", "G312", "only one"),
    ],
)
def test_a_mistyped_row_is_caught(condition, system, code, problem):
    (found,) = problems_found(["charlson", condition, system, code])
    assert problem in found
