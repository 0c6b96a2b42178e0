"""Measure what a doctor's earlier days add on NAMCS, trained on 2016 and tested on 2018.

    uv run python benchmarks/prescribing_habits.py NAMCS_FOLDER WORK_FOLDER

The survey gives only the month, so all of a doctor's visits fall on one day. They are spread at
random over its first 28 days. A doctor is known at a visit if they prescribed on an earlier day.
"""

import argparse
import shutil
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import polars as pl

import wardhouse
from wardhouse.tasks.prescribing.assessment import means
from wardhouse.tasks.prescribing.rankings import shares_found
from wardhouse.tasks.prescribing.stored import rank
from wardhouse.tasks.prescribing.task import PrescribingTask
from wardhouse.tasks.prescribing.visits import Visits

DAYS = 28
ONLY_PRESCRIBING = "outcomes: {admission: false, readmission: false}\ncosts: false\n"


def write_spread(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for table in ("patients", "diagnoses", "prescriptions"):
        shutil.copyfile(source / f"{table}.csv.gz", folder / f"{table}.csv.gz")
    visits = pl.read_csv(source / "visits.csv.gz", infer_schema=False)
    day = pl.Series(np.random.default_rng(0).integers(DAYS, size=visits.height))
    start = pl.col("start_date").str.to_date().dt.month_start() + pl.duration(days=day)
    visits.with_columns(start_date=start).write_csv(folder / "visits.csv")


def compare(warehouse: Path) -> None:
    with duckdb.connect(warehouse, read_only=True) as db:
        visits = Visits.published(db)
        ((artifact,),) = db.sql(
            "select artifact from ml.models where task = 'prescribing'"
        ).fetchall()
    stored = PrescribingTask.load(artifact)
    visits = visits.where(~stored.has_seen(visits) & (visits.drug_counts() > 0))
    told = rank(stored.model.on(visits))
    untold = rank(stored.model.on(replace(visits, habits=visits.habits.clear())))
    print("level, doctors, visits: top-k accuracy without and with earlier days (95% interval)")
    for level in told:
        counts = visits.drug_counts(level)
        is_known = stored.model.drugs(level).history(visits).has_habits()
        for name, is_in in {"known": is_known, "new": ~is_known, "all": True}.items():
            rows = np.flatnonzero(is_in & (counts > 0))
            shares = {
                number: shares_found(each[level].place, counts)["top_k_accuracy"][rows]
                for number, each in enumerate((untold, told))
            }
            found = means(shares, visits.clusters()[rows]).values()
            figures = (f"{each.value:.3f} ({each.low:.3f} to {each.high:.3f})" for each in found)
            print(f"{level}, {name}, {rows.size}:", *figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("namcs", type=Path)
    parser.add_argument("work", type=Path)
    requested = parser.parse_args()
    work = requested.work
    write_spread(requested.namcs, work / "input")
    for year, models in (("2016", None), ("2018", work / "2016" / "warehouse.duckdb")):
        config = work / f"{year}.yml"
        config.write_text(f"{ONLY_PRESCRIBING}as_of: {year}-12-31\n")
        wardhouse.build(work / "input", work / year, config=config, models=models)
    compare(work / "2018" / "warehouse.duckdb")


if __name__ == "__main__":
    main()
