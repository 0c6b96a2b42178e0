"""Bring the user's files into the database."""

from typing import Any

import duckdb
import polars as pl

from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.memory import limit_memory
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.reading.fhir.files import FHIR
from wardhouse.reading.fhir.load import load_export
from wardhouse.reading.ledger import LEDGER
from wardhouse.reading.load import load_input


@step
def load_files(session: duckdb.DuckDBPyConnection, settings: Any) -> pl.DataFrame:
    build, chosen = current_build(), stored_settings(settings)
    if build.is_demo:
        from wardhouse.demo import generate

        generate(late_months=3).write(build.input_dir)
        build.inputs = build.find_inputs()
    # A cursor of its own commits each table as it goes, outside dbt's transaction.
    with build.inputs.unchanged(), session.cursor() as cursor:
        if build.full_refresh:
            cursor.execute(f"drop table if exists {LEDGER}")
        load = load_export if build.layout == FHIR else load_input
        counts = load(cursor, build.input_dir, build.inputs.layout, chosen)
        limit_memory(cursor, chosen.memory_limit)
    return counts
