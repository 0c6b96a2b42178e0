"""Whether two warehouses have the same marts, row for row."""

from pathlib import Path

import duckdb

from wardhouse.sql import identifier, literal


def differing_rows(one: Path, other: Path) -> dict[str, int]:
    """For each table, its rows that have no twin. Under other columns or types, none has one."""
    with duckdb.connect(one, read_only=True, config={"memory_limit": "4GB"}) as db:
        db.execute(f"attach {literal(other)} as other (read_only)")
        sides = [db.sql("select current_database()").fetchall()[0][0], "other"]
        shapes = [_tables(db, side) for side in sides]
        found = {}
        for table in sorted(shapes[0] | shapes[1]):
            names = [
                identifier(side, "marts", table)
                for side, tables in zip(sides, shapes, strict=True)
                if table in tables
            ]
            if shapes[0].get(table) == shapes[1].get(table):
                pairs = [names, names[::-1]]
                found[table] = sum(len(db.sql(f"from {a} except all from {b}")) for a, b in pairs)
            else:
                found[table] = max(1, sum(len(db.sql(f"from {name}")) for name in names))
        return found


def _tables(db: duckdb.DuckDBPyConnection, database: str) -> dict[str, list[str]]:
    query = """
        select table_name, list(column_name || ' ' || data_type order by column_index)
        from duckdb_columns() where database_name = ? and schema_name = 'marts' group by table_name
    """
    return dict(db.execute(query, [database]).fetchall())
