"""Turn a scenario's changes into a weight for each visit."""

import re

import numpy as np
import polars as pl

from wardhouse.errors import UsageError
from wardhouse.settings.base import suggestion
from wardhouse.settings.scenario import Change, Selection
from wardhouse.tasks.prescribing.visits import Visits

TRAITS = ("sex", "season", "specialty", "setting", "visit_type")
ICD = ["icd9", "icd10"]


def weights_of(visits: Visits, changes: list[Change]) -> tuple[np.ndarray, list[int]]:
    """Changes multiply where they overlap. Also gives the number of visits that each touches."""
    weight, touched = np.ones(len(visits)), []
    for number, change in enumerate(changes):
        is_chosen = _chosen(visits, change.visits, f"changes.{number}.visits")
        weight[is_chosen] *= change.by
        touched.append(int(is_chosen.sum()))
    return weight, touched


def spelled(visits: Visits, trait: str, value: str, place: str) -> str:
    """The value as the data spells it."""
    known = {each.lower(): each for each in visits.rows[trait].drop_nulls().unique()}
    folded = " ".join(value.lower().split())
    if trait == "sex":
        folded = next((each for each in sorted(known) if folded in (each, each[0])), folded)
    if folded not in known:
        cure = suggestion(value, known) if known else "Remove it."
        raise UsageError(f"{place}.{trait}: no visit has '{value}'. {cure}")
    return known[folded]


def written_code(text: str) -> tuple[pl.Expr, pl.Expr]:
    """Whether a diagnosis is of the system written, if one is, and the code as it would be kept."""
    system, _, code = text.upper().strip().rpartition(":")
    is_of_system = pl.col("system") == system.lower().strip() if system else pl.lit(True)
    bare = pl.lit(re.sub(r"[. ]", "", code))
    return is_of_system, pl.when(pl.col("system").is_in(ICD)).then(bare).otherwise(pl.lit(code))


def _chosen(visits: Visits, selection: Selection, place: str) -> np.ndarray:
    oldest = np.inf if selection.max_age is None else selection.max_age
    conditions = [pl.col("age").is_between(selection.min_age, oldest)]
    for trait in TRAITS:
        if values := getattr(selection, trait):
            conditions.append(
                pl.col(trait).is_in([spelled(visits, trait, value, place) for value in values])
            )
    for text in selection.diagnoses:
        if visits.diagnoses.filter(_is_under(text)).is_empty():
            raise UsageError(
                f"{place}.diagnoses: no visit has '{text}'. Write a code (J06.9), its start (J0) "
                "or a range (J00-J22)."
            )
    if selection.diagnoses:
        found = visits.diagnoses.filter(pl.any_horizontal(map(_is_under, selection.diagnoses)))
        conditions.append(pl.int_range(pl.len(), dtype=pl.UInt32).is_in(found["row"].implode()))
    is_chosen = visits.rows.select(pl.all_horizontal(conditions).fill_null(False)).to_series()
    if not is_chosen.any():
        raise UsageError(
            f"{place}: no visit of the last 12 months fits, so there is none to multiply. Widen it."
        )
    return is_chosen.to_numpy()


def _is_under(text: str) -> pl.Expr:
    """Only ICD codes nest, so only there may a code's start or a range stand for several."""
    is_of_system, written = written_code(text)
    code, ends = pl.col("code"), written.str.split("-")
    first, last = ends.list.first(), ends.list.last()
    is_inside = (code >= first) & (code.str.head(last.str.len_chars()) <= last)
    is_icd = pl.col("system").is_in(ICD)
    return is_of_system & pl.when(is_icd).then(is_inside).otherwise(code == written)
