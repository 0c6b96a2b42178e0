"""Expected prescriptions and their cost under any weighting of the visits, with intervals."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse
from scipy.stats import gamma, norm

from wardhouse.tasks.prescribing.drugs import Drugs
from wardhouse.tasks.prescribing.model import Forecast
from wardhouse.tasks.prescribing.visits import Visits

TOTAL = "(all)"
NO_GROUP = "(no group)"
MEASURES = ("prescriptions", "cost")
# More patients than this are pooled at random, which bounds memory and biases no variance.
MAX_CLUSTERS = 1000


@dataclass(frozen=True)
class Basket:
    """What it comes to when a drug is prescribed, and the items that drugs add up to."""

    drugs: Drugs
    # For each measure, each drug's mean at a visit that has it. No cost without any price.
    amounts: dict[str, np.ndarray]
    unpriced_drugs: int

    @classmethod
    def learn(cls, visits: Visits, drugs: Drugs) -> Self:
        """Prices are the last 12 months'. A drug without any takes its group's, or else all's."""
        labels = visits.labels.filter(level=drugs.level)
        days = visits.rows["start_date"].gather(labels["row"])
        is_recent = pl.lit(days) > pl.lit(days).max().dt.offset_by("-1y")
        cost, priced = pl.col("cost").cast(pl.Float64), pl.col("priced_prescriptions")
        by_drug = labels.with_columns(is_recent=is_recent).group_by("drug")
        found = by_drug.agg(
            pl.col("prescriptions").mean(),
            price=pl.coalesce(
                (cost.filter("is_recent").sum() / priced.filter("is_recent").sum()).fill_nan(None),
                (cost.sum() / priced.sum()).fill_nan(None),
            ),
        )
        rows = pl.DataFrame({"drug": drugs.names, "group": drugs.group_numbers()})
        rows = rows.join(found, on="drug", how="left", maintain_order="left")
        price, lines = pl.col("price"), pl.col("prescriptions").fill_null(1)
        table = rows.select(
            lines, cost=lines * pl.coalesce(price, price.mean().over("group"), price.mean())
        )
        amounts = {name: table[name].to_numpy() for name in MEASURES if table[name].count()}
        return cls(drugs, amounts, rows["price"].null_count())

    def items(self) -> tuple[pl.DataFrame, sparse.csr_array]:
        """The total, the groups and the drugs, and which drugs each holds."""
        level, size = self.drugs.level, len(self.drugs)
        groups = [group or NO_GROUP for group in self.drugs.groups]
        parts = [{"level": "total", "drug": [TOTAL] * size, "drug_group": None}]
        if level != "drug_group":
            parts.append({"level": "drug_group", "drug": groups, "drug_group": groups})
        parts.append({"level": level, "drug": self.drugs.names, "drug_group": groups})
        names = dict.fromkeys(["level", "drug", "drug_group"], pl.String)
        members = pl.concat(pl.DataFrame(part, names).with_row_index("column") for part in parts)
        items = members.select(*names).unique(maintain_order=True)
        places = members.join(items.with_row_index("item"), on=["level", "drug"])
        holds = np.ones(places.height), (places["column"].to_numpy(), places["item"].to_numpy())
        return items, sparse.csr_array(holds, shape=(size, items.height))


def expected_demand(
    forecast: Forecast, basket: Basket, weights: dict[str, np.ndarray]
) -> dict[str, pl.DataFrame]:
    """For each weighting of the visits, each item's expected measures and their variance.

    The variance is that of the model's errors on the visits, summed within each patient or doctor,
    and never less than chance alone would give. It counts once for the estimate, and again for the
    period to come. A negative weight, as in a difference of two weightings, takes visits away.
    """
    visits, drugs = forecast.visits, basket.drugs
    items, holds = basket.items()
    cluster, is_labelled = visits.clusters(), visits.column("is_labelled")
    W = np.array(list(weights.values()))
    # Each weighting twice: as it scales the estimate's error, and the coming period's.
    scales = np.vstack([W, np.sqrt(np.abs(W))])
    chance_sums, chance_spread = np.zeros((2, len(W), len(drugs)))
    pool = min(int(cluster.max()) + 1, MAX_CLUSTERS)
    errors = np.zeros((len(scales), pool, len(drugs)), np.float32)
    prescribed = drugs.prescribed(visits)
    for rows, given_any in forecast.given_any(drugs.level):
        chance = given_any * forecast.any_drug[rows, None]
        chance_sums += W[:, rows] @ chance
        chance_spread += (W[:, rows] ** 2 + np.abs(W[:, rows])) @ (chance * (1 - chance))
        error = (prescribed[rows].toarray() - chance) * is_labelled[rows, None]
        for summed, scale in zip(errors, scales, strict=True):
            places = cluster[rows] % pool, np.arange(rows.size)
            summed += sparse.csr_array((scale[rows], places), shape=(pool, rows.size)) @ error
    tables = dict.fromkeys(weights, items)
    for measure, amount in basket.amounts.items():
        worth = sparse.diags_array(amount) @ holds
        seen = np.array([((summed @ worth) ** 2).sum(axis=0) for summed in errors])
        variance = np.maximum(seen[: len(W)] + seen[len(W) :], chance_spread @ worth.power(2))
        for name, mean, spread in zip(weights, chance_sums @ worth, variance, strict=True):
            tables[name] = tables[name].with_columns(
                pl.Series(measure, mean), pl.Series(f"{measure}_variance", spread)
            )
    return tables


def recorded_demand(visits: Visits, basket: Basket) -> np.ndarray:
    """Each item's prescriptions. The total includes drugs that the model has never met."""
    lines = basket.drugs.matrix_of(visits.labels, "prescriptions", len(visits))
    totals = lines.sum(axis=0) @ basket.items()[1]
    totals[0] = visits.labels.filter(level=basket.drugs.level)["prescriptions"].sum()
    return totals


def interval(table: pl.DataFrame, measure: str, is_signed: bool = False) -> np.ndarray:
    """The 95% limits. An amount is gamma, so that a small one stays above 0; a change is normal."""
    mean, variance = table[measure].to_numpy(), table[f"{measure}_variance"].to_numpy()
    ends = np.array([[0.025], [0.975]])
    if is_signed:
        return mean + norm.ppf(ends) * np.sqrt(variance)
    with np.errstate(divide="ignore", invalid="ignore"):
        limits = gamma.ppf(ends, mean**2 / variance, scale=variance / mean)
    low, high = np.where(np.isfinite(limits), limits, mean)
    # What is prescribed is a whole number, and a rare drug may well come to none.
    is_count = measure == "prescriptions"
    low, high = np.minimum(low, mean), np.maximum(high, mean)
    return np.array([np.floor(low), np.ceil(high)] if is_count else [low, high])
