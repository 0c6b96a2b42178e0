"""The dbt-duckdb plugin that gives a bare `dbt build` its output folder and its publishing."""

import sys
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.factory import get_adapter_by_type
from dbt.flags import get_flags

from wardhouse.pipeline.build import Build, begin, step
from wardhouse.pipeline.finish import finish
from wardhouse.pipeline.freshness import start
from wardhouse.pipeline.given import Given
from wardhouse.pipeline.memory import keep_blocks, limit_memory, loaded_rows, models_at_once
from wardhouse.storage.lock import hold_working_copy


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        # Taken from the command line itself, since `var()` would run any Jinja in a path.
        flags = get_flags()
        project, full_refresh = (
            Path(flags.PROJECT_DIR).absolute(),
            getattr(flags, "FULL_REFRESH", False),
        )
        self.build = Build.from_vars(project, flags.VARS, bool(full_refresh))
        begin(self.build)
        # Great Expectations would otherwise spend seconds importing it, wherever it is installed.
        sys.modules.setdefault("pyspark", None)  # type: ignore[arg-type]

    @step
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        workspace = self.build.workspace
        workspace.create()
        hold_working_copy(workspace).close()
        # Set here and not in the profile, where dbt would read a `#` or `?` in it as part of a URL.
        creds.path = str(workspace.working_copy)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        self._share_out_memory(conn)
        # The hook's own query is still running, so the work needs a cursor of its own.
        cursor = conn.cursor()

        def wardhouse_finish(run: str) -> str:
            return finish(self.build, cursor, run)

        def wardhouse_start(is_whole: bool) -> bool:
            return start(self.build, is_whole)

        for function in (wardhouse_start, wardhouse_finish):
            conn.create_function(function.__name__, function, side_effects=True)

    def _share_out_memory(self, conn: duckdb.DuckDBPyConnection) -> None:
        given = Given.to(self.build)
        # Without `input`, a run with --select works on whatever was last loaded.
        rows = given.likely_rows if given and self.build.input else loaded_rows(conn)
        own = limit_memory(conn, given.settings.memory_limit if given else None, rows)
        keep_blocks(conn, own)
        if not getattr(get_flags(), "THREADS", None):
            # dbt reads this when it starts on the nodes, after it has first connected.
            config = get_adapter_by_type("duckdb").config
            config.threads = min(config.threads, models_at_once(own, rows))
