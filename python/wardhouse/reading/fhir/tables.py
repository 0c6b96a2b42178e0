"""Write batches of resources to the tables of their types."""

import json
import re
from collections import Counter
from typing import Any

import duckdb
import polars as pl

from wardhouse.reading.fhir.elements import TOKEN, Shape, kept, structure
from wardhouse.reading.plan import TablePlan
from wardhouse.sql import identifier, literal

BATCH_SCHEMA = {
    "source_file": pl.String,
    "place": pl.Int64,
    "source_line": pl.Int64,
    "text": pl.String,
    "full_url": pl.String,
}

_COMMON: dict[str, Shape] = {"id": "string", "meta": {"lastUpdated": "string"}}
# How bulk exports name their files: Encounter.000.ndjson, 1.Encounter.ndjson.
_TYPE_IN_NAME = r"(?:^|[^A-Za-z])([A-Z][a-z][A-Za-z]+)[^A-Za-z/]*\.(?:nd)?jsonl?(?:\.gz)?$"


class ResourceTable:
    def __init__(self, plan: TablePlan, columns: list[dict[str, Any]]) -> None:
        """`columns` as sources.yml declares them."""
        self.name, self._plan = plan.table.name, plan
        self._elements: dict[str, tuple[str, Shape]] = {}
        for column in columns:
            meta = column.get("config", {}).get("meta", {})
            element = meta.get("element", column["name"])
            self._elements[column["name"]] = element, meta.get("shape", "string")
        self.select = self._select()

    def create(self, connection: duckdb.DuckDBPyConnection) -> None:
        connection.register("resources", pl.DataFrame(schema={**BATCH_SCHEMA, "defect": pl.String}))
        connection.execute(f"create or replace table raw.{identifier(self.name)} as {self.select}")

    def append(self, connection: duckdb.DuckDBPyConnection, resources: pl.DataFrame) -> None:
        connection.register("resources", resources)
        connection.execute(f"insert into raw.{identifier(self.name)} {self.select}")
        connection.unregister("resources")

    def refers_by_identifier(self, connection: duckdb.DuckDBPyConnection) -> bool:
        tests = [
            f"regexp_matches(cast({identifier(column)} as varchar), '[{TOKEN}][0-9a-f]{{32}}')"
            for column, (_, shape) in self._elements.items()
            if re.search("'(reference|identifier)'(?!:)", repr(shape))
        ]
        found = f"from raw.{identifier(self.name)} where {' or '.join(['false', *tests])} limit 1"
        return bool(connection.sql(found).fetchall())

    def _select(self) -> str:
        wanted = literal(json.dumps(structure(_COMMON | dict(self._elements.values()))))
        columns = [
            f"{self._respelled(column, kept(shape, identifier('r', element)))} "
            f"as {identifier(column)}"
            for column, (element, shape) in self._elements.items()
        ]
        return f"""
            select
                case when defect is null then coalesce(
                    tidy(r.id), nullif(regexp_extract(lower(full_url), '[^:/]*$'), ''), md5(text)
                ) end as id,
                case when full_url like 'urn:%' then lower(full_url) end as full_url,
                try_cast(r.meta.lastUpdated as timestamptz) as updated,
                {", ".join(columns)}, source_file, source_line, place, defect
            from (
                select *, json_transform(if(defect is null, text, null), {wanted}) as r
                from resources
            )
        """

    def _respelled(self, column: str, value: str) -> str:
        spellings = self._plan.spellings.get(column, {}).items()
        cases = " ".join(
            f"when {literal(theirs)} then {literal(ours)}" for theirs, ours in spellings
        )
        return f"case lower({value}) {cases} else {value} end" if cases else value


def store_batch(
    connection: duckdb.DuckDBPyConnection, tables: dict[str, ResourceTable], batch: pl.DataFrame
) -> Counter[tuple[str, str | None]]:
    """Returns the rows by file and type, stored or not. What is no resource has the type None."""
    connection.register("resources", batch)
    types = connection.sql("""
        select
            try(text ->> 'resourceType') as stated,
            case when stated is null then if(
                json_valid(text), 'not a resource: resourceType is missing', 'not valid JSON'
            ) end as defect
        from resources
    """).pl()
    connection.unregister("resources")
    typed = pl.concat([batch, types], how="horizontal").with_columns(type=_likely_type(tables))
    for (name,), resources in typed.partition_by("type", as_dict=True).items():
        if name in tables:
            tables[name].append(connection, resources.drop("stated", "type"))
    counts = typed.group_by("source_file", "type").len().rows()
    return Counter({(file, name): count for file, name, count in counts})


def _likely_type(tables: dict[str, ResourceTable]) -> pl.Expr:
    """A bad line is rejected from the table that its start, its file or its neighbours suggest."""
    stated = pl.col("stated").str.extract("^([A-Za-z]{1,60})$")
    begun = pl.when(pl.col("defect").is_not_null()).then("text")
    named = pl.col("source_file").str.extract(_TYPE_IN_NAME)
    near = pl.when(stated.is_in(list(tables))).then(stated)
    return pl.coalesce(
        stated,
        begun.str.extract(r'^\{\s*"resourceType"\s*:\s*"([A-Za-z]{1,60})"').replace("Bundle", None),
        pl.when(named.is_in(list(tables))).then(named),
        near.forward_fill().backward_fill().over("source_file"),
        pl.when(begun.str.contains('"Bundle"')).then(pl.lit("Patient")),
    )
