"""What sqlfluff needs of dbt's `target`."""

type = "duckdb"
