"""Commands that read a published warehouse."""

from pathlib import Path
from typing import Annotated

import typer

import wardhouse
from wardhouse.cli.common import DEFAULT_OUT, Out, plain_errors


def sql(
    query: Annotated[str, typer.Argument(help="The query, in DuckDB's SQL.")],
    out: Out = DEFAULT_OUT,
    rows: Annotated[int, typer.Option(min=1, max=10**6, help="The most rows to show.")] = 40,
) -> None:
    """Run a read-only query on the warehouse."""
    from wardhouse.report.query_text import result_text

    with plain_errors(), wardhouse.open(out).relation(query) as result:
        typer.echo(result_text(result, rows))


def export(
    to: Annotated[
        Path, typer.Option(help="A .parquet, .csv or .xlsx file, or a folder for a file a table.")
    ],
    tables: Annotated[
        list[str] | None,
        typer.Argument(help="Tables, such as bi.worklist, or whole schemas, such as bi."),
    ] = None,
    query: Annotated[str | None, typer.Option(help="A query to export instead of tables.")] = None,
    kind: Annotated[
        str | None, typer.Option("--format", help="For a folder: parquet (default), csv or xlsx.")
    ] = None,
    out: Out = DEFAULT_OUT,
) -> None:
    """Write tables or a query's result as Parquet, CSV or XLSX."""
    from wardhouse.export import exporting
    from wardhouse.storage.workspace import Workspace

    with plain_errors():
        for done in exporting.export(Workspace(out), tables or [], query, to, kind):
            typer.echo(f"{done.name}: {done.rows:,} row{'s' * (done.rows != 1)} in {done.path}")
