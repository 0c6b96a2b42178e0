"""Small files that stand for vast grids, read in a process whose memory is capped."""

import subprocess
import sys

import pytest
import xlsxwriter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")

LOAD = """
import resource, sys
from pathlib import Path

resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
import duckdb
from wardhouse.errors import DataError
from wardhouse.project import project_dir
from wardhouse.reading.layout import load_layout
from wardhouse.reading.load import load_input
from wardhouse.settings import Settings

try:
    layout = load_layout("native", project_dir())
    load_input(duckdb.connect(config={"threads": 2}), Path(sys.argv[1]), layout, Settings())
except DataError as problem:
    print(problem)
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
SPARE = "".join(f",c{at}" for at in range(1000))


def save_sheet(path, stray=None, styled=None):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["visit_id", "code", "amount", "product"])
        sheet.write_row(1, 0, ["v1", "x", 5, "y"])
        if stray:
            sheet.write(stray, "x")
        if styled:
            sheet.write_blank(styled, None, book.add_format({"bold": True}))


def test_vast_empty_grids_are_read_or_refused_in_little_memory(export):
    save_sheet(export.folder / "charges.xlsx", stray="XFD1048576")
    save_sheet(export.folder / "diagnoses.xlsx", stray="CZ900000")
    save_sheet(export.folder / "surgeries.xlsx", styled="XFD1048576")
    export.write("patients.csv", f"patient_id,birth_date{SPARE}\n" + "\n" * 2_000_000)
    header = f"visit_id,patient_id,start_date,setting{SPARE}\n"
    export.write("visits.csv", header + "v1,p1,2024-01-31,outpatient\n" * 1_000_000)
    done = subprocess.run(
        [sys.executable, "-c", LOAD, export.folder],
        capture_output=True,
        text=True,
        check=True,
        timeout=120,
        env={"POLARS_MAX_THREADS": "2", "OMP_NUM_THREADS": "2", "PYTHONUTF8": "1"},
    )
    visits, diagnoses, charges, peak_kilobytes = done.stdout.splitlines()
    assert visits.startswith("visits.csv, line ")
    assert "the header has 1,004 columns" in visits
    assert diagnoses.startswith("diagnoses.xlsx: the sheet reaches as far as CZ900000")
    assert charges.startswith("charges.xlsx: the sheet reaches as far as XFD1048576")
    assert int(peak_kilobytes) < 1_000_000


def test_lines_keep_their_numbers_in_batches_cut_by_cells(export, monkeypatch):
    monkeypatch.setattr("wardhouse.reading.delimited.SMALL_GRID_CELLS", 6)
    export.write("charges.csv", 'visit_id,amount,category\n\n\n\n\nv1,1,"a\n\n\n\nb"\nv1,2,c\n')
    assert export.load().rows("charges", "source_line, amount") == [(6, "1"), (11, "2")]
