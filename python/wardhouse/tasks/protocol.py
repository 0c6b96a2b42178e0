"""The one shape of a task. docs/architecture.md shows how to add one."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import duckdb
import polars as pl

from wardhouse.rows import METRIC, Row, rows_of
from wardhouse.settings import Settings
from wardhouse.storage import artifacts

Model = TypeVar("Model")

# A stored model is not used when the input lacks features that carry this much of it.
MAX_MISSING_IMPORTANCE = 1 / 3

CHECK: dict[str, Any] = {
    **dict.fromkeys(["quantity", "dimension", "subgroup", "status", "message"], pl.String),
    **dict.fromkeys(["patients", "observed"], pl.Int64),
    **dict.fromkeys(["expected", "low", "high", "p_at_least", "p_at_most"], pl.Float64),
}
# What every task gives to ml.tasks, ml.models, ml.metrics and ml.model_checks.
TASK_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(["task", "status", "message", "model"], pl.String),
    **dict.fromkeys(["features", "settings", "versions"], pl.String),
    **dict.fromkeys(["first_as_of", "last_as_of"], pl.Date),
    **dict.fromkeys(["training_rows", "training_events"], pl.Int64),
    "threshold": pl.Float64,
    "is_miss_limit_promised": pl.Boolean,
    "artifact": pl.Binary,
    "warnings": pl.List(pl.String),
    "metrics": rows_of(**METRIC),
    "checks": rows_of(**CHECK),
}


@dataclass(frozen=True)
class ModelRecord:
    """What is fixed when a model is trained, and travels with it in ml.models."""

    model: str
    first_as_of: date
    last_as_of: date
    # Stored as JSON.
    features: list[Any]
    training_rows: int
    training_events: int | None = None


@dataclass
class Result(Generic[Model]):
    # trained, stored or skipped.
    status: str
    message: str
    stored: Model | None = None
    # Only of a model that has just been trained.
    record: ModelRecord | None = None
    warnings: list[str] = field(default_factory=list)
    metrics: list[Row] = field(default_factory=list)
    # Observed against replicated counts. Their verdicts come later, over all tasks together.
    checks: list[Row] = field(default_factory=list)
    # By column: the task's `finding_columns`, and its `threshold` if it has one.
    findings: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def lacking(cls, features: Iterable[str]) -> Self:
        """The stored model would give wrong scores without these."""
        return cls(
            "skipped",
            f"The stored model leans on data that this input lacks ({', '.join(features)}).",
            warnings=[
                "Nothing was scored. Supply the same tables, code systems and attributes as the "
                "stored model was trained on, or build without --models."
            ],
        )


class Task(Protocol[Model]):
    """The class is a kind of task. An instance is one row of ml.tasks, with its data."""

    # The classes in its stored model. With none it stores nothing, and trains under --models too.
    parts: ClassVar[tuple[artifacts.Part, ...]] = ()
    # Its own columns beside TASK_COLUMNS, from which its SQL models publish.
    finding_columns: ClassVar[dict[str, Any]] = {}
    score_columns: ClassVar[dict[str, Any]] = {}
    # What its model checks count, if it has any.
    checked_quantity: ClassVar[str | None] = None

    name: str

    @classmethod
    @abstractmethod
    def each(
        cls, settings: Settings, connection: duckdb.DuckDBPyConnection, tables: dict[str, Any]
    ) -> Iterator[Self]:
        """Those that the settings turn on. `tables` are the refs that the dbt model passes."""

    @abstractmethod
    def train(self) -> Result[Model]: ...

    def reuse(self, stored: Model) -> Result[Model]:
        """Validate a stored model on this data."""
        raise TypeError(f"{self.name} has stored parts, and so needs its own `reuse`.")

    def score(self, stored: Model) -> Iterable[pl.DataFrame]:
        """Batches of rows with the `score_columns`."""
        return ()

    @classmethod
    def load(cls, artifact: bytes) -> Model:
        return artifacts.load_model(artifact, cls.parts)

    @classmethod
    def dump(cls, stored: Model) -> bytes:
        return artifacts.dump(stored, cls.parts)
