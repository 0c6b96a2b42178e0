"""The work of the Python models `fit_risk`, `score_risk` and `score_history`."""

from pathlib import Path

import duckdb
import polars as pl
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from wardhouse.pipeline.steps.history import judge_scores
from wardhouse.pipeline.steps.tasks import keep_models, row_of
from wardhouse.rows import Row
from wardhouse.settings import Settings
from wardhouse.spark.catalog import collected, save_small, working
from wardhouse.spark.inputs import SparkSettings
from wardhouse.spark.sample import SparkPopulation, judged_scores
from wardhouse.spark.scoring import score
from wardhouse.spark.training import AllRows, SparkTask
from wardhouse.tasks.population import people_between
from wardhouse.tasks.protocol import TASK_COLUMNS
from wardhouse.tasks.risk.scoring import SCORE_COLUMNS

ON_ONE_NODE = "It runs on one node: use `wardhouse build`, on a part of the data if need be."
_SCORES = "computed.score_risk"
_OWN_ROWS = "examples_of_outcome"


def fit_and_score(
    spark: SparkSession,
    local: duckdb.DuckDBPyConnection,
    chosen: SparkSettings,
    scratch: Path,
    earlier_models: list[Row],
) -> None:
    settings = chosen.settings
    save_small(spark, pl.DataFrame(schema=SCORE_COLUMNS), _SCORES)
    examples = spark.table(working("intermediate.int_risk_examples"))
    tasks = []
    for outcome in settings.active_outcomes:
        examples.filter(F.col("outcome") == outcome).createOrReplaceTempView(_OWN_ROWS)
        tasks.append(_run(outcome, SparkPopulation(local, _OWN_ROWS, spark), settings, scratch))
    has_enrolments = not spark.table(working("staging.stg_enrolments")).isEmpty()
    rows = {row["task"]: row for row in tasks + _left_to_one_node(settings, has_enrolments)}
    keep_models(rows, {model["task"]: model for model in earlier_models})
    fitted = pl.DataFrame(list(rows.values()), schema=TASK_COLUMNS | SparkTask.finding_columns)
    save_small(spark, fitted.drop("held_out"), "computed.fit_risk")

    frames = judged_scores(spark), chosen.tables["input_settings"]
    history = judge_scores(*(local.from_arrow(rows.to_arrow()) for rows in frames))
    save_small(spark, history, "computed.score_history")


def _run(outcome: str, population: SparkPopulation, settings: Settings, scratch: Path) -> Row:
    spark = population.spark
    everyone = AllRows(spark.table(population.table), F.expr(people_between(0, population.share)))
    horizon, marts = settings.active_outcomes[outcome].horizon_months, population.features(scratch)
    risk, dimensions = settings.risk_of(outcome), population.dimensions(scratch)
    task = SparkTask(outcome, horizon, population, marts, risk, everyone, dimensions=dimensions)
    result = task.train()
    if not result.stored:
        return row_of(task, result, settings)
    if population.latest_size:
        phrases = collected(spark.table(working("reference.feature_phrases")))
        score(task, result.stored, phrases).write.insertInto(working(_SCORES))
    counts = {"training_rows": everyone.training_rows, "training_events": everyone.training_events}
    return row_of(task, result, settings) | counts


def _left_to_one_node(settings: Settings, has_enrolments: bool) -> list[Row]:
    tasks = [task for task, (_, section) in settings.task_sections.items() if section.enabled]
    tasks = [task for task in tasks if has_enrolments or task != settings.programme_effects.task]
    if settings.programme and "programme" not in settings.active_outcomes:
        tasks.append("programme")
    return [{"task": task, "status": "skipped", "message": ON_ONE_NODE} for task in tasks]
