"""What doctors would be likely to prescribe at one made-up visit."""

from datetime import date
from typing import Any

import polars as pl

from wardhouse.errors import UsageError
from wardhouse.scenarios.case_mix import ICD, TRAITS, spelled, written_code
from wardhouse.settings.base import suggestion
from wardhouse.settings.scenario import EarlierDrug, MadeUpVisit
from wardhouse.tasks.prescribing.stored import StoredModel
from wardhouse.tasks.prescribing.visits import HISTORY, Visits

# Fewer visits than this, of the diagnosis and about the age, are too few to go by.
FEW_VISITS = 20
SIMILAR_YEARS = 10
ID = {"visit_id": "made up"}


def answer(
    made_up: MadeUpVisit, known: Visits, stored: StoredModel, level: str | None
) -> dict[str, Any]:
    diagnoses = pl.concat(_diagnosis(text, known) for text in made_up.diagnoses)
    diagnoses = diagnoses.unique(["system", "code"], keep="first", maintain_order=True)
    main = diagnoses.row(0, named=True)
    same = known.diagnoses.filter(system=main["system"], category=main["category"])["row"].unique()
    alike = known.rows[same]
    of_age = alike.filter((pl.col("age") - made_up.age).abs() <= SIMILAR_YEARS)
    usual = of_age if of_age.height else alike
    given = {
        trait: spelled(known, trait, value, "visit")
        for trait in TRAITS
        if (value := getattr(made_up, trait))
    } | made_up.model_dump(include={"visit_number"}, exclude_none=True)
    assumed = {trait: usual[trait].mode().sort(nulls_last=True)[0] for trait in TRAITS}
    assumed["visit_number"] = usual["visit_number"].sort()[usual.height // 2]
    assumed = {name: value for name, value in assumed.items() if name not in given}
    row = ID | given | assumed | {"age": made_up.age, "person_key": "0", "start_date": date.min}
    visit = Visits.of(
        pl.DataFrame([row], schema={name: known.rows.schema[name] for name in row}),
        diagnoses.with_columns(pl.lit(ID["visit_id"]).alias("visit_id")).with_columns(
            is_main=pl.int_range(pl.len()) == 0
        ),
        _history(made_up.earlier_drugs, stored),
    )
    scores = stored.score(visit).sort("level", "rank")
    return {
        "diagnoses": diagnoses.select("system", "code", "category_description").to_dicts(),
        "assumed": assumed,
        "has_few_like_it": of_age.height < FEW_VISITS,
        "no_prescription": 1 - scores["any_drug_probability"][0],
        "drugs": scores.filter(pl.col("level") == level if level else True)
        .select("level", "rank", "drug", "probability", "is_suggested")
        .to_dicts(),
    }


def _diagnosis(text: str, known: Visits) -> pl.DataFrame:
    """A new code of a known category is understood through its parents."""
    is_of_system, code = written_code(text)
    is_in_category = pl.col("system").is_in(ICD) & code.str.starts_with(pl.col("category"))
    found = (
        known.diagnoses.filter(is_of_system, is_in_category | (pl.col("code") == code))
        .with_columns(code=code)
        .drop("row", "is_main")
        .unique()
    )
    if found.is_empty():
        raise UsageError(
            f"visit.diagnoses: no visit has '{text}' or another code of its category, so nothing "
            "is known of what is prescribed for it. Check the code."
        )
    if found.height > 1:
        choices = " or ".join(sorted(f"{system}:{text}" for system in found["system"]))
        raise UsageError(f"visit.diagnoses: '{text}' is in several systems. Write {choices}.")
    return found


def _history(earlier: list[EarlierDrug], stored: StoredModel) -> pl.DataFrame:
    """A name counts at each level that has it, and towards its group."""
    levels = [stored.model.drugs(level) for level in stored.thresholds]
    rows = []
    for each in earlier:
        name = " ".join(each.drug.lower().split())
        named: dict[str, str | None] = {}
        for drugs in levels:
            if name in drugs.names:
                named[drugs.level] = name
                named.setdefault("drug_group", drugs.groups[drugs.names.index(name)])
        if not named:
            names = [name for drugs in levels for name in drugs.names]
            hint = suggestion(name, names)
            raise UsageError(
                f"visit.earlier_drugs: the model knows no '{each.drug}'. "
                + (hint if hint.endswith("?") else "The names are in ml.prescribing_labels.")
            )
        rows += [(ID["visit_id"], *pair, each.times, each.days_ago) for pair in named.items()]
    schema = HISTORY | {"times": pl.Int64, "days_since": pl.Int64}
    return (
        pl.DataFrame(rows, schema=schema, orient="row")
        .drop_nulls()
        .group_by(*HISTORY)
        .agg(pl.col("times").sum(), pl.col("days_since").min())
    )
