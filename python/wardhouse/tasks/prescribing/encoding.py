"""Turn visits into sparse matrices. Nothing here looks at a visit's own drugs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from wardhouse.tasks.prescribing.visits import Visits

AGE_EDGES = [2, 6, 12, 18, 30, 45, 65, 80]
LIFE_STAGE_EDGES = [12, 50]
# The linear model costs the cube of this.
MAX_TERMS = 2500
MIN_TERM_VISITS = 3
# Days since a prescription, when the past year has none.
NEVER = 730.0

# The linear model's terms, each with its scale. A smaller scale is a stronger penalty.
DIAGNOSIS_TERMS = {
    ("code",): 0.8,
    ("category",): 1.0,
    ("block",): 0.7,
    ("chapter",): 0.7,
    ("word",): 0.3,
    ("chapter", "specialty"): 0.5,
    ("chapter", "stage"): 0.5,
    ("block", "specialty"): 0.5,
    ("block", "stage"): 0.5,
}
VISIT_TERMS = {
    ("band",): 0.5,
    ("sex",): 0.5,
    ("specialty",): 0.5,
    ("setting",): 0.5,
    ("season",): 0.15,
    ("visit_type",): 0.3,
    ("specialty", "stage", "sex"): 0.5,
}
RENEWAL_SCALE = 0.5

# Counts are smoothed along each ladder, from the narrowest step to the widest.
PARENTS = [("code",), ("category",), ("block",), ("chapter",)]
LADDERS: dict[str, list] = {
    "diagnoses": PARENTS,
    "main": PARENTS[:3],
    "context": [("block", "specialty", "stage"), ("chapter", "specialty", "stage")],
}
TRAITS = ("band", "specialty", "sex", "season")


def matrix(rows: pl.DataFrame, column: str, value: str | None, shape: tuple) -> sparse.csr_array:
    values = rows[value].to_numpy() if value else np.ones(rows.height)
    places = rows["row"].to_numpy().astype(np.int32), rows[column].to_numpy().astype(np.int32)
    return sparse.csr_array((values.astype(np.float32), places), shape=shape)


def numbered(names: list[str], column: str) -> pl.DataFrame:
    return pl.DataFrame({column: names}, schema={column: pl.String}).with_row_index("number")


@dataclass(frozen=True)
class Ladder:
    """`weights` is visits by cases. `steps` has each case's node at every step, or -1 if new."""

    weights: sparse.csr_array
    steps: np.ndarray

    def take(self, rows: np.ndarray) -> Self:
        return type(self)(self.weights[rows], self.steps)


@dataclass(frozen=True)
class Encoded:
    terms: sparse.csr_array
    ladders: dict[str, Ladder]
    # Logs of age, diagnoses, visits so far, being a repeat, earlier drugs and days since one.
    numbers: np.ndarray

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: np.ndarray) -> Self:
        ladders = {name: ladder.take(rows) for name, ladder in self.ladders.items()}
        return type(self)(self.terms[rows], ladders, self.numbers[rows])


@dataclass(frozen=True)
class Encoder:
    terms: list[str]
    nodes: dict[str, list[str]]

    @classmethod
    def learn(cls, visits: Visits) -> tuple[Self, Encoded]:
        terms, cases = _terms(visits), _cases(visits)
        common = terms.group_by("term").len().filter(pl.col("len") >= MIN_TERM_VISITS)
        kept = common.sort("len", "term", descending=[True, False]).head(MAX_TERMS)
        nodes = {
            name: sorted(set().union(*(table[step].unique() for step in _steps(table))))
            for name, table in cases.items()
        }
        encoder = cls(kept["term"].to_list(), nodes)
        return encoder, encoder._encode(visits, terms, cases)

    def encode(self, visits: Visits) -> Encoded:
        return self._encode(visits, _terms(visits), _cases(visits))

    def recognised(self, visits: Visits) -> pl.DataFrame:
        """The diagnoses whose block of categories was met in training."""
        return _diagnoses(visits).filter(_name(("block",)).is_in(self.nodes["diagnoses"]))

    def _encode(
        self, visits: Visits, terms: pl.DataFrame, cases: dict[str, pl.DataFrame]
    ) -> Encoded:
        known = terms.join(numbered(self.terms, "term"), on="term")
        return Encoded(
            matrix(known, "number", "weight", (len(visits), len(self.terms))),
            {name: _ladder(table, self.nodes[name], len(visits)) for name, table in cases.items()},
            _numbers(visits),
        )


def _traits(visits: Visits) -> pl.DataFrame:
    age = visits.column("age")
    return visits.rows.select(
        pl.col("sex", "specialty", "setting", "season", "visit_type").fill_null(""),
        band=np.searchsorted(AGE_EDGES, age, side="right"),
        stage=np.searchsorted(LIFE_STAGE_EDGES, age, side="right"),
    ).with_row_index("row")


def _diagnoses(visits: Visits) -> pl.DataFrame:
    """Codes carry their system. One that does not nest, as ICD codes do, is its own parent."""
    category = pl.col("category")
    block = pl.when(pl.col("chapter").is_null()).then(category).otherwise(category.str.head(-1))
    parents = {"code": pl.col("code"), "category": category, "block": block}
    parents["chapter"] = pl.col("chapter").fill_null(category)
    return visits.diagnoses.select(
        "row",
        "category_description",
        is_main=pl.col("is_main") | ~pl.col("is_main").any().over("row"),
        count=pl.len().over("row"),
        **{name: pl.concat_str("system", part, separator=":") for name, part in parents.items()},
    ).join(_traits(visits), on="row", maintain_order="left")


def _name(columns: tuple[str, ...]) -> pl.Expr:
    return pl.concat_str(pl.lit(" by ".join(columns)), *columns, separator="|")


def _terms(visits: Visits) -> pl.DataFrame:
    weight = pl.when("is_main").then(1.0).otherwise(0.6) / pl.col("count") ** 0.25
    diagnoses, traits = _diagnoses(visits).with_columns(weight=weight), _traits(visits)
    # The stems of a category's words let "infection" or "pain" be learnt across chapters.
    words = diagnoses.select("category_description").unique()
    stems = pl.col("category_description").str.to_lowercase().str.extract_all("[a-z]{4,}")
    words = words.with_columns(word=stems).explode("word").with_columns(pl.col("word").str.head(6))
    worded = diagnoses.select("row", "weight", "category_description").join(
        words.drop_nulls(), on="category_description"
    )
    parts = [
        (worded if columns == ("word",) else diagnoses)
        .group_by("row", *columns)
        .agg(pl.col("weight").max() * scale)
        .select("row", "weight", term=_name(columns))
        for columns, scale in DIAGNOSIS_TERMS.items()
    ]
    parts += [
        traits.select("row", weight=pl.lit(scale, pl.Float64), term=_name(columns))
        for columns, scale in VISIT_TERMS.items()
    ]
    # A visit for what the patient is already treated for is likely to renew the treatment.
    groups = visits.history.filter(level="drug_group").select("row", earlier="drug")
    parts.append(
        diagnoses.join(groups, on="row", maintain_order="left")
        .select("row", weight=pl.lit(RENEWAL_SCALE, pl.Float64), term=_name(("block", "earlier")))
        .unique(maintain_order=True)
    )
    return pl.concat(parts)


def _cases(visits: Visits) -> dict[str, pl.DataFrame]:
    diagnoses, traits = _diagnoses(visits), _traits(visits)

    def cases(rows: pl.DataFrame, weight: pl.Expr, steps: list) -> pl.DataFrame:
        named = {f"step_{place}": _name(columns) for place, columns in enumerate(steps)}
        return rows.select("row", weight=weight / weight.sum().over("row"), **named)

    weight = pl.when("is_main").then(1.0).otherwise(0.5)
    whole = pl.col("row").is_not_null().cast(pl.Float64)
    return {
        name: cases(diagnoses.filter("is_main") if name == "main" else diagnoses, weight, steps)
        for name, steps in LADDERS.items()
    } | {trait: cases(traits, whole, [(trait,)]) for trait in TRAITS}


def _steps(cases: pl.DataFrame) -> list[str]:
    return [name for name in cases.columns if name.startswith("step_")]


def _ladder(cases: pl.DataFrame, nodes: list[str], visits: int) -> Ladder:
    steps = _steps(cases)
    distinct = cases.select(steps).unique().sort(steps).with_row_index("case")
    placed = cases.join(distinct, on=steps, maintain_order="left")
    numbers = distinct.select(
        pl.col(steps).replace_strict(nodes, range(len(nodes)), default=-1, return_dtype=pl.Int32)
    )
    return Ladder(matrix(placed, "case", "weight", (visits, distinct.height)), numbers.to_numpy())


def _numbers(visits: Visits) -> np.ndarray:
    size = len(visits)
    earlier = visits.history.group_by("row", "level").agg(pl.len(), pl.col("days_since").min())
    earlier = earlier.group_by("row").agg(pl.col("len").max(), pl.col("days_since").min())
    drugs, days = np.zeros(size), np.full(size, NEVER)
    drugs[earlier["row"]], days[earlier["row"]] = earlier["len"], earlier["days_since"]
    columns = [
        visits.column("age"),
        np.bincount(visits.diagnoses["row"].to_numpy(), minlength=size),
        visits.column("visit_number"),
        visits.column("visit_type") == "repeat",
    ]
    return np.log1p(np.column_stack([*columns, drugs, days]).clip(0)).astype(np.float32)
