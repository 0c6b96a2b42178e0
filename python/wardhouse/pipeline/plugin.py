"""The dbt-duckdb plugin that gives a bare `dbt build` its output folder and its publishing."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.factory import get_adapter_by_type
from dbt.config.renderer import DbtProjectYamlRenderer
from dbt.flags import get_flags

from wardhouse.errors import UsageError, WardhouseError
from wardhouse.pipeline.build import VARS, Build, begin, requested_build, step
from wardhouse.pipeline.finish import finish
from wardhouse.pipeline.memory import keep_blocks, limit_memory, loaded_rows, models_at_once
from wardhouse.storage.lock import hold_working_copy

PACKAGE = "wardhouse"


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self.build = requested_build() or begin(_build_of(get_adapter_by_type("duckdb").config))
        # Great Expectations would otherwise spend seconds importing it, wherever it is installed.
        sys.modules.setdefault("pyspark", None)  # type: ignore[arg-type]

    @step
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        usual = self.build.workspace
        usual.create()
        # dbt has written the profile's name for the database into every model by now.
        workspace = self.build.workspace = replace(usual, database=creds.database)
        if workspace != usual:
            self._lock = hold_working_copy(usual)
        hold_working_copy(workspace).close()
        workspace.stamp.unlink(missing_ok=True)
        # Set here and not in the profile, where dbt would read a `#` or `?` in it as part of a URL.
        creds.path = str(workspace.working_copy)
        config.setdefault("autoinstall_known_extensions", False)
        config.setdefault("preserve_insertion_order", False)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        self._share_out_memory(conn)
        # The hook's own query is still running, so the work needs a cursor of its own.
        cursor = conn.cursor()

        def wardhouse_finish(run: str) -> str:
            return finish(self.build, cursor, run)

        conn.create_function("wardhouse_finish", wardhouse_finish, side_effects=True)

    def _share_out_memory(self, conn: duckdb.DuckDBPyConnection) -> None:
        try:
            inputs = self.build.inputs
        except WardhouseError:
            # The first model reports it.
            inputs = None
        # Without `input`, a run with --select works on whatever was last loaded.
        rows = inputs.estimated_rows if inputs and self.build.input else loaded_rows(conn)
        own = limit_memory(conn, inputs.settings.memory_limit if inputs else None, rows)
        keep_blocks(conn, own)
        if not getattr(get_flags(), "THREADS", None):
            # dbt reads this when it starts on the nodes, after it has first connected.
            config = get_adapter_by_type("duckdb").config
            config.threads = min(config.threads, models_at_once(own, rows))


def _build_of(config: Any) -> Build:
    """From the vars, in dbt's order: the command line's, the package's, the whole project's."""
    package = config.load_dependencies().get(PACKAGE)
    if package is None:
        raise UsageError("The profile loads wardhouse's plugin. Add wardhouse to packages.yml too.")
    written = config.vars.to_dict()
    written = written | (written.get(PACKAGE) or {})
    # The command line's are taken as they are, since a path there may look like Jinja.
    render = DbtProjectYamlRenderer(config, config.cli_vars).render_value
    variables = {name: render(written[name]) for name in VARS if name in written}
    full_refresh = bool(getattr(get_flags(), "FULL_REFRESH", False))
    project = Path(package.project_root).absolute()
    # dbt has chosen its models by the var alone, before any settings could be read.
    return Build.from_vars(
        project, {"format": "native"} | variables | config.cli_vars, full_refresh
    )
