"""Puts the simulation's parts together."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from wardhouse.demo.bills import draw_bills
from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.coding import diagnoses_table, draw_diagnoses, surgeries_table
from wardhouse.demo.cohort import draw_cohort
from wardhouse.demo.columns import patient_id
from wardhouse.demo.days import last_day
from wardhouse.demo.faults import LEDGER_SCHEMA, add_faults
from wardhouse.demo.history import live_through
from wardhouse.demo.measuring import measurements_table
from wardhouse.demo.people import coverage_table, patients_table
from wardhouse.demo.prescribing import prescriptions_table
from wardhouse.demo.visits import record_visits, visits_table
from wardhouse.errors import UsageError


@dataclass(frozen=True)
class Population:
    """The eight native tables, all text as in their files, and the truth behind them."""

    tables: dict[str, pl.DataFrame]
    truth: dict[str, pl.DataFrame]

    def write(self, folder: Path) -> None:
        """Writes the tables, and nothing of the truth, as `<table>.csv`."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, table in self.tables.items():
            table.write_csv(folder / f"{name}.csv")


def generate(
    patients: int = 10_000,
    *,
    seed: int = 0,
    years: int = 7,
    last_year: int = 2024,
    dirty: bool = True,
) -> Population:
    """Simulates everyone ever covered in the `years` calendar years that end with `last_year`.

    `dirty` adds faulty rows and untidy spellings to what is otherwise the same population.
    """
    for name, value, least in (("patients", patients, 1), ("years", years, 1), ("seed", seed, 0)):
        if value < least:
            raise UsageError(f"The demo's {name} must be at least {least}, not {value}.")
    rng = np.random.default_rng(seed)
    period = range(last_year - years + 1, last_year + 1)
    final_day = last_day(last_year)

    cohort = draw_cohort(rng, patients, period)
    encounters, risks = live_through(rng, cohort, period)
    visits = record_visits(rng, cohort, encounters)
    diagnoses = draw_diagnoses(rng, cohort, visits)
    charges, overbilling = draw_bills(rng, visits, final_day)
    typed = {
        "patients": patients_table(rng, cohort),
        "coverage": coverage_table(rng, cohort, final_day),
        "visits": visits_table(rng, visits),
        "diagnoses": diagnoses_table(diagnoses, visits),
        "surgeries": surgeries_table(rng, visits),
        "charges": charges,
        "prescriptions": prescriptions_table(rng, cohort, visits, diagnoses),
        "measurements": measurements_table(rng, cohort, visits),
    }
    tables = {name: table.cast(pl.String) for name, table in typed.items()}
    dirty_rows = LEDGER_SCHEMA.to_frame()
    if dirty:
        tables, dirty_rows = add_faults(rng, tables, last_year)
    truth = {
        "risk": risks.select(patient_id(), pl.exclude("patient")),
        "overbilling": overbilling,
        "hospitals": catalogue("hospitals").select("facility_id", "price_level"),
        "dirty_rows": dirty_rows,
    }
    return Population(tables, truth)
