"""The models that a published warehouse holds."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb

from wardhouse.errors import UsageError
from wardhouse.rows import Row
from wardhouse.storage.warehouse import open_warehouse


@dataclass(frozen=True)
class StoredModels:
    # By task: the row of ml.models, its artifact's `digest`, and whether it `is_in_use`, as opposed
    # to kept for a task that was off or skipped.
    rows: dict[str, Row]
    is_demo: bool


def stored_models(
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    scratch: Path,
    needs_artifact: Callable[[str], bool] = lambda task: False,
) -> StoredModels:
    if not path.is_file():
        raise UsageError(f"{path} is not a file. Give an earlier warehouse.duckdb.")
    with connection.cursor() as cursor, open_warehouse(cursor, path, scratch) as warehouse:
        wanted = list(filter(needs_artifact, warehouse.read("ml.models", "task")["task"]))
        rows = cursor.sql(
            f"""
            select
                models.* replace (if(list_contains(?, task), artifact, null) as artifact),
                sha256(models.artifact) as digest,
                coalesce(status <> 'skipped', false) as is_in_use
            from {warehouse.name_of("ml.models")} as models
            left join {warehouse.name_of("ml.tasks")} using (task)
            order by task
            """,
            params=[wanted],
        ).pl()
        return StoredModels({row["task"]: row for row in rows.to_dicts()}, warehouse.is_demo)
