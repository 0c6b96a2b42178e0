"""Run the checks that make up the gate."""

from typing import Any

import duckdb
import polars as pl

from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.quality.rejections import WorkingTables, rejection_results
from wardhouse.quality.suites import load_suites
from wardhouse.quality.unmatched_ids import unmatched_id_results
from wardhouse.quality.validation import validate


@step
def expectation_results(
    session: duckdb.DuckDBPyConnection, settings: Any, **tables: Any
) -> pl.DataFrame:
    """`tables` are the models that dbt has built by now; only those may have a suite."""
    suites = load_suites(current_build().project / "expectations", ready=set(tables))
    chosen, working = stored_settings(settings), WorkingTables.on_duckdb(session)
    rejections = rejection_results(working, chosen.max_rejected_share)
    unmatched = unmatched_id_results(working, chosen)
    return pl.concat([rejections, unmatched, validate(session.cursor(), suites)])
