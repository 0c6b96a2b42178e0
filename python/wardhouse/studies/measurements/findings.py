"""What the search found: the subset, the frontier and the saving for each patient."""

from collections.abc import Iterator

import numpy as np

from wardhouse.evaluation.bootstrap import Bootstrap
from wardhouse.learners.examples import person_numbers
from wardhouse.parallel import one_blas_thread
from wardhouse.rows import Row
from wardhouse.storage.study_tables import (
    FLAG,
    NUMBER,
    TEXT,
    Findings,
    Progress,
    StudyTable,
    with_interval,
)
from wardhouse.studies.measurements.cases import Cases
from wardhouse.studies.measurements.prices import Prices
from wardhouse.studies.measurements.search import Search, Subset


def weigh_measurements(cases: Cases, prices: Prices, progress: Progress) -> Findings:
    search = Search(cases, prices)
    with one_blas_thread():
        tried = search.tried()
        savings = _savings(search, search.costs_of_searching(progress))
    tables = [
        StudyTable.of(
            "measurement_choice",
            "Which measurements are worth their price",
            "One row per measurement, added to or dropped from the best subset.",
            {
                "measurement": (TEXT, "Its name in the price file."),
                "is_chosen": (FLAG, "Whether it is in the subset with the least cost."),
                "price": (NUMBER, "Its mean price for a patient."),
                "worth": (NUMBER, "The cost of wrong decisions that it saves for a patient."),
            },
            _choice(search, tried[0]),
        ),
        StudyTable.of(
            "measurement_frontier",
            "The frontier of price and wrong decisions",
            "The subsets tried that decide better than any cheaper one, by cross-validation.",
            {
                "measurements": (TEXT, "What is measured, beside what is free."),
                "price": (NUMBER, "Their price for a patient."),
                "error_cost": (NUMBER, "The cost of wrong decisions for a patient."),
                "total_cost": (NUMBER, "Both together."),
                "is_best": (FLAG, "Whether it has the least total cost."),
            },
            _frontier(search, tried),
        ),
        StudyTable.of(
            "measurement_savings",
            "The saving for each patient",
            "Of choosing measurements in this way, on patients that the search had not seen.",
            {
                "against": (TEXT, "The plain policy that it is compared with."),
                **with_interval("saving", "In prices and wrong decisions together."),
            },
            savings,
        ),
    ]
    summary = [
        f"Measure: {_listed(tried[0])}. Act at a risk of {prices.outcome} of "
        f"{prices.threshold:.1%} or more. The prices and costs are your assumptions.",
        f"{len(tried):,} subsets were tried on {cases.rows.height:,} rows.",
        *cases.notes,
    ]
    return Findings("\n".join(summary), tables)


def _listed(subset: Subset) -> str:
    return ", ".join(sorted(subset)) or "nothing"


def _choice(search: Search, best: Subset) -> Iterator[Row]:
    for name, price in search.cases.prices.items():
        worth = search.cost(best - {name}) - search.cost(best | {name}) + price
        yield {"measurement": name, "is_chosen": name in best, "price": price, "worth": worth}


def _frontier(search: Search, tried: list[Subset]) -> Iterator[Row]:
    least = np.inf
    for subset in sorted(tried, key=search.price):
        price = search.price(subset)
        if (errors := float(np.average(search.errors(subset), weights=search.weight))) < least:
            least = errors
            costs = {"price": float(price), "error_cost": errors, "total_cost": price + errors}
            yield {"measurements": _listed(subset), "is_best": subset == tried[0]} | costs


def _savings(search: Search, searched: np.ndarray) -> list[Row]:
    plain = {"measuring everything": search.everything, "measuring nothing": frozenset[str]()}
    saved = {name: search.price(s) + search.errors(s) - searched for name, s in plain.items()}

    def means(rows: np.ndarray, weights: np.ndarray) -> dict[str, np.ndarray]:
        return {name: weights @ each[rows] / weights.sum(axis=1) for name, each in saved.items()}

    estimates = Bootstrap(person_numbers(search.cases.rows), search.weight).estimate(means)
    return [
        {"against": name, "saving": found.value, "saving_low": found.low, "saving_high": found.high}
        for name, found in estimates.items()
    ]
