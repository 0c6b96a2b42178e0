"""Puts the simulation's parts together."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.random import Generator

from wardhouse.demo.bills import draw_bills, screening_bills
from wardhouse.demo.catalogue import catalogue
from wardhouse.demo.coding import diagnoses_table, draw_diagnoses, surgeries_table
from wardhouse.demo.cohort import Cohort, draw_cohort
from wardhouse.demo.columns import patient_id
from wardhouse.demo.days import last_day, month_end
from wardhouse.demo.faults import LEDGER_SCHEMA, add_faults
from wardhouse.demo.history import live_a_year, live_through
from wardhouse.demo.lag import RUN_OUT_MONTHS, arrived_by, forget_later_exits, with_paid_day
from wardhouse.demo.measuring import measurements_table
from wardhouse.demo.people import coverage_table, patients_table, with_income, with_plans
from wardhouse.demo.prescribing import prescriptions_table
from wardhouse.demo.programme import draw_enrolments, enrolments_table, with_effect
from wardhouse.demo.refills import with_refills
from wardhouse.demo.screening import draw_screenings
from wardhouse.demo.visits import record_visits, visits_table
from wardhouse.errors import UsageError


@dataclass(frozen=True)
class Population:
    """The input tables, all text as in their files, and the truth behind them."""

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
    late_months: int = 0,
) -> Population:
    """Simulates everyone ever covered in the `years` calendar years that end with `last_year`.

    `dirty` adds faulty rows and untidy spellings to what is otherwise the same population.
    `late_months` adds the first months of the next year, with only the claims paid by their end.
    """
    for name, value, least in (("patients", patients, 1), ("years", years, 1), ("seed", seed, 0)):
        if value < least:
            raise UsageError(f"The demo's {name} must be at least {least}, not {value}.")
    if not 0 <= late_months <= RUN_OUT_MONTHS:
        raise UsageError(
            f"The demo's late_months must be 0 to {RUN_OUT_MONTHS}, not {late_months}."
        )
    # With streams of their own, details and late months leave the rest as it is without them.
    rng = np.random.default_rng(seed)
    details, late = (np.random.default_rng([seed, stream]) for stream in (1, 2))
    period = range(last_year - years + 1, last_year + 1)
    final_day, extract_day = last_day(last_year), month_end(last_year + 1, late_months)

    cohort = draw_cohort(rng, patients, period)
    encounters, risks = live_through(rng, cohort, period)
    if late_months:
        later = live_a_year(late, cohort, last_year + 1, [encounters])
        forget_later_exits(cohort, extract_day)
    enrolments = draw_enrolments(np.random.default_rng([seed, 3]), cohort, encounters, period)
    encounters, risks = with_effect(enrolments, encounters, risks)
    typed, _, overbilling = _record(rng, details, cohort, encounters, final_day)
    typed["enrolments"] = enrolments_table(enrolments)
    if late_months:
        later = later.filter(pl.col("start") <= extract_day)
        late_tables, late_visits, _ = _record(late, late, cohort, later, final_day)
        ids = pl.selectors.by_name("visit_id", "charge_id", require_all=False)
        for name, table in arrived_by(extract_day, late_tables, late_visits).items():
            typed[name] = pl.concat([typed[name], table.with_columns(ids.str.replace("^", "L"))])
    typed["prescriptions"] = with_refills(details, cohort, typed["prescriptions"], extract_day)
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


def _record(
    rng: Generator, details: Generator, cohort: Cohort, encounters: pl.DataFrame, final_day: int
) -> tuple[dict[str, pl.DataFrame], pl.DataFrame, pl.DataFrame]:
    """The eight tables, the visits behind them, and the truth about overbilling."""
    visits = with_paid_day(details, record_visits(rng, cohort, encounters))
    diagnoses = draw_diagnoses(rng, cohort, visits)
    charges, overbilling = draw_bills(rng, visits, final_day)
    tables = {
        "patients": with_income(details, cohort, patients_table(rng, cohort)),
        "coverage": with_plans(details, cohort, coverage_table(rng, cohort, final_day)),
        "visits": visits_table(rng, visits),
        "diagnoses": diagnoses_table(diagnoses, visits),
        "surgeries": surgeries_table(rng, visits),
        "charges": charges,
        "prescriptions": prescriptions_table(rng, cohort, visits, diagnoses),
        "measurements": measurements_table(rng, cohort, visits),
    }
    screenings = draw_screenings(details, cohort, visits, tables["measurements"])
    tables["charges"] = pl.concat([charges, screening_bills(screenings, visits, final_day)])
    return tables, visits, overbilling
