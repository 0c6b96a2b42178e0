"""Show the code tables to SQL."""

import glob
from typing import Any

import duckdb
import polars as pl

from wardhouse.code_tables.overrides import overridden_tables
from wardhouse.code_tables.shipped import SCHEMA, shipped_files
from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.sql import identifier, literal


@step
def load_code_tables(session: duckdb.DuckDBPyConnection, settings: Any) -> pl.DataFrame:
    """As views of the shipped files, so that nothing is copied unless the user changes it."""
    chosen, files = stored_settings(settings), shipped_files()
    own = overridden_tables(current_build().input_dir, chosen)
    with session.cursor() as cursor:
        cursor.execute(f"begin; drop schema if exists {SCHEMA} cascade; create schema {SCHEMA}")
        for name, path in files.items():
            if name in own:
                cursor.from_arrow(own[name].to_arrow()).create(f"{SCHEMA}.{name}")
            else:
                file = literal(glob.escape(str(path)))
                rows = f"read_parquet({file}, hive_partitioning = false)"
                cursor.execute(f"create view {identifier(SCHEMA, name)} as from {rows}")
        cursor.commit()
    return pl.DataFrame(
        [(name, chosen.code_tables.get(name)) for name in files],
        schema={"name": pl.String, "own_file": pl.String},
        orient="row",
    )
