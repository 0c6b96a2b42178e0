"""The least that any pipeline does: load each file's distinct rows. Arguments: FOLDER DATABASE."""

import sys
from pathlib import Path

import duckdb

with duckdb.connect(sys.argv[2], config={"preserve_insertion_order": False}) as db:
    for file in sorted(Path(sys.argv[1]).glob("*.csv*")):
        table = file.name.split(".")[0]
        db.execute(f'create table "{table}" as select distinct * from read_csv(?)', [str(file)])
