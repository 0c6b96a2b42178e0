"""Run the checks that make up the gate."""

from typing import Any

import duckdb
import polars as pl

from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.quality.rejections import WorkingTables, rejection_results
from wardhouse.quality.suites import load_suites
from wardhouse.quality.validation import validate


@step
def expectation_results(
    session: duckdb.DuckDBPyConnection, settings: Any, **tables: Any
) -> pl.DataFrame:
    """`tables` are the models that dbt has built by now; only those may have a suite."""
    suites = load_suites(current_build().project / "expectations", ready=set(tables))
    limit = stored_settings(settings).max_rejected_share
    rejections = rejection_results(WorkingTables.on_duckdb(session), limit)
    return pl.concat([rejections, validate(session.cursor(), suites)])
