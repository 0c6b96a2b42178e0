"""The patients to learn from, out of a warehouse or a table file, with their features by group."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import duckdb
import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.decision.quantities import Mistake
from wardhouse.errors import DataError, WardhouseError
from wardhouse.learners.base import recorded_entries
from wardhouse.learners.design import LinearDesign
from wardhouse.learners.examples import (
    MIN_TO_TRAIN,
    Examples,
    person_numbers,
    rarer_class_size,
    weighted_labels,
)
from wardhouse.one_table.sample import Roles, read_sample
from wardhouse.reading.any_table import FileForm
from wardhouse.reading.names import name_key
from wardhouse.settings.base import suggestion
from wardhouse.studies.measurements.prices import Prices
from wardhouse.tasks.features import SUMMARY, FeatureMarts

# Every subset costs many fits, so a larger warehouse is sampled by patient.
MOST_ROWS = 40_000
# The table reader's messages name flags, which are keys of the price file here.
_AS_KEYS = {
    r"--always": "`free`",
    r"--optional": "`measurements`",
    r",? (or|and) --ignore| --ignore leaves a column out\.": "",
    r"--(outcome|event|categories|missing)": r"`\1`",
    r"--zero-is-missing": "`zero_is_missing`",
}


@dataclass(frozen=True)
class Cases:
    rows: pl.DataFrame
    free: sparse.csr_array
    # For each measurement, its columns of the design and its mean price for a patient.
    designs: dict[str, sparse.csr_array]
    prices: dict[str, float]
    notes: list[str]

    @classmethod
    def of(
        cls, examples: Examples, columns: Mapping[str, list[int]], prices: Prices, notes: list[str]
    ) -> Self:
        """`columns` gives the places of each feature in the matrix."""
        if rarer_class_size(examples.rows) < MIN_TO_TRAIN:
            raise DataError(
                f"It takes {MIN_TO_TRAIN} patients with the outcome ({prices.outcome}) and as many "
                "without it to weigh measurements, and the data has fewer."
            )
        owners: dict[str, str] = {}

        def claim(place: str, patterns: list[str]) -> list[str]:
            names = _matching(patterns, list(columns), place)
            for name in names:
                if owners.setdefault(name, place) != place:
                    raise Mistake(place, f"'{name}' is under {owners[name]} too. Keep it in one.")
            return names

        def design(names: list[str]) -> sparse.csr_array:
            places = [place for name in names for place in columns[name]]
            if not places:
                return sparse.csr_array((examples.rows.height, 0))
            curves = None
            if {"age", "is_female"} <= set(names):
                curves = places.index(columns["age"][0]), places.index(columns["is_female"][0])
            X = examples.X[:, places]
            return LinearDesign(curves).fit(X).transform(X)

        free, designs, mean_prices = design(claim("free", prices.free)), {}, {}
        for name, given in prices.measurements.items():
            names = claim(f"measurements.{name}", prices.features_of(name))
            recorded = examples.X[:, [place for each in names for place in columns[each]]]
            is_charged = (np.diff(recorded.indptr) > 0) | (not given.only_when_recorded)
            mean_prices[name] = given.price * float(np.average(is_charged, weights=examples.weight))
            designs[name] = design(names)
        return cls(examples.rows, free, designs, mean_prices, notes)


def from_warehouse(connection: duckdb.DuckDBPyConnection, prices: Prices) -> Cases:
    known = connection.sql("select distinct outcome from ml.risk_examples").pl()["outcome"]
    if prices.outcome not in known:
        hint = suggestion(prices.outcome, known) if known.len() else ""
        raise Mistake("outcome", f"the warehouse has no outcome '{prices.outcome}'. {hint}")
    rows = weighted_labels(
        connection.sql(
            "from ml.risk_examples where outcome = ? order by person_key, as_of",
            params=[prices.outcome],
        ).pl()
    )
    notes = []
    if rows.height > MOST_ROWS:
        notes.append(f"A random {MOST_ROWS / rows.height:.0%} of the patients were used.")
        people = person_numbers(rows)
        rows = rows.filter(people < people[MOST_ROWS])
    marts = FeatureMarts(connection, "marts.patient_features", "marts.patient_code_features")
    features = marts.vocabulary(rows)
    columns = {
        name if family == SUMMARY else f"{family}:{name}": [place]
        for place, (family, name) in enumerate(features)
    }
    return Cases.of(Examples(rows, marts.matrix(rows, features)), columns, prices, notes)


def from_table(path: Path, form: FileForm, prices: Prices) -> Cases:
    roles = Roles(
        prices.outcome,
        event=prices.event,
        always=prices.free,
        optional=[feature for name in prices.measurements for feature in prices.features_of(name)],
        categories=prices.categories,
        zero_is_missing=prices.zero_is_missing,
    )
    try:
        sample = read_sample(path, roles, form)
    except WardhouseError as error:
        message = str(error)
        for flag, key in _AS_KEYS.items():
            message = re.sub(flag, key, message)
        raise type(error)(message) from None
    order = np.random.default_rng(0).permutation(sample.y.size)
    keys = np.char.mod("%015x", order)
    rows = pl.DataFrame({"person_key": keys, "label": sample.y.astype(bool), "weight": 1.0})
    notes = [*sample.notes, f"The event is {sample.outcome} = {sample.event}."]
    if incomplete := sample.rows_read - rows.height:
        notes.append(f"{incomplete:,} incomplete row(s) were left out.")
    columns = {name: list[int]() for name in sample.left_out} | sample.places
    return Cases.of(
        Examples(rows, recorded_entries(sample.X.astype(float))), columns, prices, notes
    )


def _matching(patterns: list[str], names: list[str], place: str) -> list[str]:
    """`*` stands for any text."""
    found = []
    for pattern in patterns:
        form = re.compile(".*".join(map(re.escape, pattern.split("*"))), re.IGNORECASE)
        matches = [name for name in names if form.fullmatch(name)]
        matches = matches or [name for name in names if name_key(name) == name_key(pattern)]
        if not matches:
            kinds = {re.sub(":.*", ":*", name) for name in names} if ":" not in pattern else names
            raise Mistake(place, f"there is no feature '{pattern}'. {_hint(pattern, kinds)}")
        found += matches
    return list(dict.fromkeys(found))


def _hint(pattern: str, names: set[str] | list[str]) -> str:
    hint = suggestion(pattern, names)
    return hint if len(hint) < 200 else "See marts.patient_features and patient_code_features."
