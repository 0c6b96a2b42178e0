"""Public code tables that are too large for seeds: one Parquet file each, in `data`."""
