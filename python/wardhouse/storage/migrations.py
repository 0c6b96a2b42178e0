"""Bring each part of a stored model up to today's format, one version at a time."""

from typing import Any

Fields = dict[str, Any]

# Format 1 stored the names that Python's classes and attributes had then.
_FORMAT_1_TAGS = {
    "BoostedTrees": "learner.xgboost",
    "Forest": "learner.forest",
    "Logistic": "learner.logistic",
    "ComplementaryLogLog": "learner.cloglog",
    "Lasso": "learner.lasso",
    "Averaged": "learner.averaging",
    "Network": "learner.network",
    "LinearDesign": "learner.design",
    "RiskModel": "risk.blend",
    "Reference": "risk.reference",
    "Profile": "risk.profile",
    "Learnt": "risk.folds",
    "Model": "prescribing.model",
    "Encoder": "prescribing.encoder",
    "AnyDrug": "prescribing.any_drug",
    "Correction": "prescribing.correction",
    "Stack": "prescribing.stack",
    "Ranker": "prescribing.ranker",
    "Drugs": "prescribing.drugs",
    "Evidence": "prescribing.evidence",
    "Counts": "prescribing.counts",
    "TopDrugs": "prescribing.top_drugs",
    "CostModel": "stay_cost.model",
    "Vocabulary": "stay_cost.vocabulary",
    "Number": "stay_cost.number",
    "FoldFit": "stay_cost.fold",
    "LogCost": "stay_cost.log_cost",
    "Line": "stay_cost.line",
    "MakeUp": "stay_cost.composition",
    "Groups": "stay_cost.groups",
    "FoldCalibration": "stay_cost.calibration",
    "Bounds": "stay_cost.bounds",
    "Smearing": "stay_cost.smearing",
    "Clusters": "stay_cost.clusters",
    "FuzzyCMeans": "stay_cost.fuzzy",
    "StoredCosts": "stay_cost",
}
_FORMAT_1_FIELDS = {
    "learnt": "training_folds",
    "watched": "monitored",
    "words": "vocabulary",
    "make_up": "composition",
}
_FORMAT_1_LACKS: dict[str, Fields] = {
    "RiskModel": {"births": None},
    "Reference": {"by_history": []},
}


def _from_format_1(name: str, fields: Fields) -> tuple[str, Fields]:
    fields = fields | _FORMAT_1_LACKS.get(name, {})
    if name == "StoredModel":
        name = "risk" if "learnt" in fields else "prescribing"
    renamed = {_FORMAT_1_FIELDS.get(field, field): value for field, value in fields.items()}
    return _FORMAT_1_TAGS.get(name, name), renamed


def _add_hospital_sizes(tag: str, fields: Fields) -> tuple[str, Fields]:
    return tag, fields | ({"hospital_sizes": None} if tag == "stay_cost.groups" else {})


def _add_habits_and_parents(tag: str, fields: Fields) -> tuple[str, Fields]:
    added: dict[str, Fields] = {
        "prescribing.model": {"parents": {}, "curve": None},
        "prescribing.ranker": {"habit_correction": None, "habit_tail_ratio": 1.0},
    }
    return tag, fields | added.get(tag, {})


def _add_cost_network(tag: str, fields: Fields) -> tuple[str, Fields]:
    return tag, fields | ({"network": None} if tag == "stay_cost.log_cost" else {})


# Each takes a part's tag and fields to the next version. A released step never changes.
STEPS = [_from_format_1, _add_hospital_sizes, _add_habits_and_parents, _add_cost_network]
VERSION = len(STEPS) + 1


def migrated(tag: str, fields: Fields, version: int) -> tuple[str, Fields]:
    for step in STEPS[version - 1 :]:
        tag, fields = step(tag, fields)
    return tag, fields
