"""Draw a published warehouse's report again. Arguments: WAREHOUSE REPORT."""

import sys
from pathlib import Path

import duckdb

from wardhouse.report.contents import gather
from wardhouse.report.document import write_report

with duckdb.connect(sys.argv[1], read_only=True) as db:
    Path(sys.argv[2]).write_text(write_report(db, gather(db), []), encoding="utf-8")
