"""Turn what is known of stays into one sparse matrix, the same way for training and scoring."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.display.counts import SMALLEST_COUNT
from wardhouse.tasks.stay_cost.stays import Stays

CASE_MIX = ("patient", "diagnosis", "surgery")
LENGTH_OF_STAY = "length of stay"
# How a stay went, which is neither its case mix nor a price.
COURSE = (LENGTH_OF_STAY, "complications", "diagnoses after admission")

# Rarer levels cannot be learnt from, and their names could point at a person.
MIN_PATIENTS = SMALLEST_COUNT
# A hospital is no person, and even two of its bills tell much about its prices.
MIN_PATIENTS_OF_HOSPITAL = 2
MAX_LEVELS = 2500
MAX_FACTORS = 80

# Numbers are cut into bands at these quantiles, beside their straight line.
BAND_QUANTILES = [0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99]

# Each common level of the first factor has a slope of its own on the second's number.
CROSSES = [
    ("hospital", LENGTH_OF_STAY),
    ("disease", LENGTH_OF_STAY),
    ("disease", "surgery"),
    ("disease", "complications"),
]
# A hospital also has a price of its own for each disease that it often treats.
PAIR = ["facility_id", "disease"]
MIN_STAYS_TO_CROSS = 5
MAX_PER_CROSS = 300
# Under one ridge penalty, a column's scale is its prior.
CROSS_SCALE = 0.4


@dataclass(frozen=True)
class Number:
    """How one factor's number is scaled and banded."""

    edges: np.ndarray
    low: float
    high: float
    # Added before taking logarithms; None where none are taken.
    shift: float | None
    mean: float
    scale: float

    @classmethod
    def of(cls, values: np.ndarray, is_logged: bool) -> Self:
        values = np.sort(values)
        low, high = values[0], values[-1]
        edges = np.unique(np.quantile(values, BAND_QUANTILES, method="lower"))
        is_skewed = np.mean((values - values.mean()) ** 3) > values.std() ** 3
        shift = float(low == 0) if low >= 0 and (is_logged or is_skewed) else None
        line = values if shift is None else np.log(values + shift)
        # A trend is followed a little way beyond the data, as prices are into the next year.
        margin = (high - low) / 4
        bottom = low - margin if shift is None else low
        return cls(edges[edges < high], bottom, high + margin, shift, line.mean(), line.std())

    def standardised(self, values: np.ndarray) -> np.ndarray:
        values = values.clip(self.low, self.high)
        line = values if self.shift is None else np.log(values + self.shift)
        return (line - self.mean) / self.scale

    @property
    def band_names(self) -> list[str]:
        edges = [f"{edge:.6g}" for edge in self.edges]
        between = [f"over {low}, up to {high}" for low, high in pairwise(edges)]
        return [f"up to {edges[0]}", *between, f"over {edges[-1]}"] if edges else ["recorded"]


@dataclass(frozen=True)
class Design:
    """`X` has the levels, bands, numbers, pairs and slopes. `numbers` has NaN for unknown."""

    X: sparse.csr_array
    numbers: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> "Design":
        return Design(self.X[rows], self.numbers[rows])


@dataclass
class Vocabulary:
    # Each factor, in order, with its group.
    groups: dict[str, str]
    levels: list[tuple[str, str]]
    numbers: dict[str, Number]
    pairs: list[tuple[str, str]]
    # A level's position, and the factor whose number it multiplies.
    slopes: list[tuple[int, str]]

    @classmethod
    def of(cls, stays: Stays, without: list[str]) -> Self:
        counts = _learnable(stays).filter(~pl.col("factor").is_in(without))
        commonest = counts["factor"].unique(maintain_order=True).head(MAX_FACTORS)
        counts = counts.filter(pl.col("factor").is_in(commonest.implode())).head(MAX_LEVELS)
        groups = dict(sorted(counts.select("factor", "factor_group").unique().rows()))
        levels = counts.filter(pl.col("level") != "").with_row_index("position")
        numbers = {
            name: Number.of(stays.numbers[name][1], name == LENGTH_OF_STAY)
            for name in counts.filter(level="")["factor"].sort()
        }
        crossed = levels.filter(
            pl.col("stays") >= MIN_STAYS_TO_CROSS,
            # Its codes and chapters would repeat the disease.
            (pl.col("factor") != "disease")
            | pl.col("level").is_in(stays.rows["disease"].unique().implode()),
        )
        slopes = [
            (position, number)
            for factor, number in CROSSES
            if number in numbers
            for position in crossed.filter(factor=factor)["position"].head(MAX_PER_CROSS)
        ]
        pairs = _common_pairs(stays) if "hospital" in groups else []
        return cls(groups, levels.select("factor", "level").rows(), numbers, pairs, slopes)

    @property
    def factors(self) -> list[str]:
        return list(self.groups)

    @property
    def indicators(self) -> list[tuple[str, str]]:
        """The factor and name of the first columns, which hold 0 or 1."""
        bands = [(name, band) for name, each in self.numbers.items() for band in each.band_names]
        return self.levels + bands

    @property
    def factor_of_column(self) -> np.ndarray:
        names = [*(factor for factor, _ in self.indicators), *self.numbers]
        names += ["hospital"] * len(self.pairs) + [number for _, number in self.slopes]
        return self.positions(names)

    def positions(self, names: list[str]) -> np.ndarray:
        place = {name: position for position, name in enumerate(self.groups)}
        return np.array([place[name] for name in names], dtype=int)

    def columns_of(self, *groups: str) -> np.ndarray:
        """A mask. A slope belongs to the groups only if its level does too."""
        is_in = np.isin(list(self.groups.values()), groups)[self.factor_of_column]
        is_in[is_in.size - len(self.slopes) :] &= is_in[[level for level, _ in self.slopes]]
        return is_in

    @property
    def hospital_columns(self) -> np.ndarray:
        """A mask of the hospitals' own levels, without their pairs and slopes."""
        is_hospital = np.zeros(self.factor_of_column.size, bool)
        is_hospital[: len(self.levels)] = [factor == "hospital" for factor, _ in self.levels]
        return is_hospital

    def design(self, stays: Stays) -> Design:
        levels = _matches(stays.entries, ["factor", "level"], self.levels, len(stays))
        pairs = _matches(stays.rows.with_row_index("row"), PAIR, self.pairs, len(stays))
        numbers, bands = np.full((len(stays), len(self.numbers)), np.nan), []
        for position, (name, number) in enumerate(self.numbers.items()):
            rows, values = stays.numbers.get(name, (np.empty(0, int), np.empty(0)))
            numbers[rows, position] = number.standardised(values)
            band = np.searchsorted(number.edges, values)
            bands.append(indicator_matrix(rows, band, (len(stays), number.edges.size + 1)))
        lines = np.nan_to_num(numbers)
        slopes = sparse.coo_array(levels[:, [level for level, _ in self.slopes]])
        along = np.array([list(self.numbers).index(name) for _, name in self.slopes], dtype=int)
        slopes.data *= CROSS_SCALE * lines[slopes.row, along[slopes.col]]
        blocks = [levels, *bands, sparse.csr_array(lines), CROSS_SCALE * pairs, slopes.tocsr()]
        X = sparse.hstack(blocks, format="csr")
        X.sort_indices()
        return Design(X, numbers)


def indicator_matrix(
    rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]
) -> sparse.csr_array:
    at = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(rows.size), at), shape=shape)


def _matches(
    table: pl.DataFrame, key: list[str], known: list[tuple[str, str]], height: int
) -> sparse.csr_array:
    columns = pl.DataFrame(known, dict.fromkeys(key, pl.String), orient="row")
    found = table.select("row", *key).join(columns.with_row_index("column"), on=key)
    return indicator_matrix(
        found["row"].to_numpy(), found["column"].to_numpy(), (height, len(known))
    )


def _learnable(stays: Stays) -> pl.DataFrame:
    """The levels and numbers that vary and that enough people have, commonest first."""
    is_hospital = pl.col("factor") == "hospital"
    fewest = pl.when(is_hospital).then(MIN_PATIENTS_OF_HOSPITAL).otherwise(MIN_PATIENTS)
    is_partial_level = (pl.col("level") != "") & (pl.col("stays") < len(stays))
    return (
        stays.entries.with_columns(person=pl.Series(stays.person).gather(stays.entries["row"]))
        .group_by("factor", "level")
        .agg(
            pl.col("factor_group").first(),
            stays=pl.len(),
            people=pl.col("person").n_unique(),
            varies=pl.col("value").min() < pl.col("value").max(),
        )
        .filter(pl.col("people") >= fewest, pl.col("varies") | is_partial_level)
        .sort("stays", "factor", "level", descending=[True, False, False])
    )


def _common_pairs(stays: Stays) -> list[tuple[str, str]]:
    counts = stays.rows.group_by(PAIR).len().drop_nulls()
    common = counts.filter(pl.col("len") >= MIN_STAYS_TO_CROSS)
    ordered = common.sort("len", *PAIR, descending=[True, False, False])
    return ordered.select(PAIR).head(MAX_PER_CROSS).rows()
