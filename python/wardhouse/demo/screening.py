"""Bill lines for the tests that care gaps look for."""

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.cohort import Cohort
from wardhouse.demo.columns import as_date, patient_number
from wardhouse.demo.draws import happens

HBA1C_CODE = "83036"
HBA1C_PRICE = 14


def draw_screenings(
    rng: Generator, cohort: Cohort, visits: pl.DataFrame, measurements: pl.DataFrame
) -> pl.DataFrame:
    """Visit, code and price. A screening is done at most once a year, at a visit for anything."""
    seen = visits.filter(setting="outpatient").select("visit", "patient", "age", "start")
    measured = measurements.filter(name="hba1c").select(
        patient_number(),
        start=pl.col("date").cast(pl.Int64),
    )
    tested = seen.join(measured, on=["patient", "start"], how="semi", maintain_order="left")
    parts = [
        tested.unique(["patient", "start"], keep="first", maintain_order=True).select(
            "visit", code=pl.lit(HBA1C_CODE), price=HBA1C_PRICE
        )
    ]
    once = seen[rng.permutation(len(seen))].filter(
        pl.struct("patient", as_date("start").dt.year()).is_first_distinct()
    )
    who, day, age = (once[column].to_numpy() for column in ("patient", "start", "age"))
    for entry in catalogue("screenings").iter_rows(named=True):
        due = cohort.can_have(entry, who, day) & (age >= entry["from_age"])
        done = happens(rng, np.where(due & (age < entry["below_age"]), entry["chance"], 0))
        parts.append(
            once.filter(done).select("visit", code=pl.lit(str(entry["code"])), price=entry["price"])
        )
    return pl.concat(parts)
