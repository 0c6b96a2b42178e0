"""DuckDB's lock on the working copy is what keeps builds and studies from publishing at once."""

import duckdb

from wardhouse.errors import DataError
from wardhouse.storage.warehouse import is_locked, log_of
from wardhouse.storage.workspace import Workspace


class FolderInUse(DataError):
    pass


def hold_working_copy(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    """The folder is this process's until the connection is closed."""
    try:
        return duckdb.connect(workspace.working_copy)
    except (duckdb.IOException, duckdb.SerializationException, duckdb.ConnectionException) as error:
        # The last is how DuckDB says that this very process has it open.
        if is_locked(error) or isinstance(error, duckdb.ConnectionException):
            raise FolderInUse(
                f"Another build is using {workspace.out}, or a program has "
                f"{workspace.working_copy} open. Wait for it or close it, then try again."
            ) from None
    # A full disk can leave it unreadable, and a build makes everything in it anew.
    workspace.working_copy.unlink(missing_ok=True)
    log_of(workspace.working_copy).unlink(missing_ok=True)
    return duckdb.connect(workspace.working_copy)
