"""Inputs of unusual shapes, each added to a small ordinary population."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

from wardhouse.demo import Population, generate

Tables = dict[str, pl.DataFrame]

PATIENTS = 2_000
DAYS = pl.date_range(date(2018, 1, 1), date(2024, 12, 31), eager=True).cast(pl.String)
ROW = pl.int_range(pl.len())


def ordinary(to: Path, times: int) -> None:
    Population(_population(PATIENTS * times), {}).write(to)


def many_codes(to: Path, times: int) -> None:
    """100,000 diagnosis codes, and 10,000 each of operations, tests, drugs and cost categories."""
    tables, rng = _population(), np.random.default_rng(0)

    def rows(codes: int, repeats: int) -> pl.DataFrame:
        # Every code occurs, and the repeats have a long tail, so many are common enough to use.
        drawn = (codes ** rng.random(codes * repeats)).astype(int) - 1
        numbers = np.concatenate([np.arange(codes), drawn])
        visits = tables["visits"]["visit_id"].sample(len(numbers), with_replacement=True, seed=0)
        return pl.DataFrame({"visit_id": visits, "n": numbers})

    n, kinds = pl.col("n"), 10_000 * times
    letter = (n % 20).replace_strict(dict(enumerate("ABCDEFGHIJKLMNOQRSTZ")))
    code = pl.format("{}{}{}", letter, _digits(n // 20 % 100, 2), _digits(n // 2_000, 3))
    added = {
        "diagnoses": rows(100_000 * times, 1).select("visit_id", code=code, system=pl.lit("icd10")),
        "surgeries": rows(kinds, 1).select("visit_id", code=pl.format("op{}", n)),
        "measurements": rows(kinds, 9).select(
            "visit_id", name=pl.format("test {}", n), value=ROW % 97
        ),
        "prescriptions": rows(kinds, 9).select(
            "visit_id",
            product=pl.format("product {}", n),
            substance=pl.format("substance {}", n // 2),
            drug_group=pl.format("group {}", n // 10),
        ),
        "charges": rows(kinds, 9).select(
            "visit_id", category=pl.format("category {}", n), amount=5 + ROW % 89
        ),
    }
    _write(to, tables, added)


def busy_patient(to: Path, times: int) -> None:
    """100,000 visits with a diagnosis and a charge each, among them a separate stay every day."""
    is_stay = len(DAYS) > ROW
    visits = pl.DataFrame({"n": np.arange(100_000 * times)}).select(
        visit_id=pl.format("busy-{}", ROW),
        patient_id=pl.lit("added"),
        start_date=pl.lit(DAYS).gather(ROW % len(DAYS)),
        end_date=pl.lit(DAYS).gather(ROW % len(DAYS)),
        setting=pl.when(is_stay)
        .then(pl.lit("inpatient"))
        .when(ROW % 20 == 0)
        .then(pl.lit("emergency"))
        .otherwise(pl.lit("outpatient")),
        discharge_status=pl.when(is_stay).then(pl.lit("home")),
        provider_id=pl.format("provider {}", ROW % 11),
        specialty=pl.format("specialty {}", ROW % 11 % 4),
    )
    tables = _population()

    def usual(table: str, *columns: str) -> pl.DataFrame:
        drawn = tables[table].select(columns).sample(visits.height, with_replacement=True, seed=0)
        return drawn.with_columns(visits["visit_id"])

    added = _one_patient() | {
        "visits": visits,
        "diagnoses": usual("diagnoses", "code", "system"),
        "charges": usual("charges", "category", "amount"),
        "prescriptions": usual("prescriptions", "product", "substance", "drug_group")[::10],
        "measurements": usual("measurements", "name", "value", "unit")[::10],
    }
    _write(to, tables, added)


def long_bill(to: Path, times: int) -> None:
    """One stay of 60 days with 50,000 charge lines."""
    tables, days = _population(), DAYS.slice(len(DAYS) - 200, 60)
    stay = {"visit_id": "long", "patient_id": "added", "setting": "inpatient"}
    lines = tables["charges"].select("category", "amount")
    added = _one_patient() | {
        "visits": pl.DataFrame([stay | {"start_date": days[0], "end_date": days[-1]}]),
        "diagnoses": pl.DataFrame([{"visit_id": "long", "code": "A41.9", "rank": 1}]),
        "charges": lines.sample(50_000 * times, with_replacement=True, seed=0).with_columns(
            charge_id=pl.format("line-{}", ROW),
            visit_id=pl.lit("long"),
            date=pl.lit(days).gather(ROW % len(days)),
        ),
    }
    _write(to, tables, added)


def small_files(to: Path, times: int) -> None:
    """The ordinary population in 200 files."""
    tables = _population()
    files = 200 * times // len(tables)
    for name, table in tables.items():
        (to / name).mkdir()
        for number in range(files):
            table[number::files].write_csv(to / name / f"{number:04}.csv")


SHAPES: dict[str, Callable[..., None]] = {
    "ordinary": ordinary,
    "many codes": many_codes,
    "busy patient": busy_patient,
    "long bill": long_bill,
    "small files": small_files,
}


def _population(patients: int = PATIENTS) -> Tables:
    return generate(patients, years=7, last_year=2024, dirty=False).tables


def _one_patient() -> Tables:
    return {
        "patients": pl.DataFrame([{"patient_id": "added", "birth_date": "1950-01-01", "sex": "F"}]),
        "coverage": pl.DataFrame([{"patient_id": "added", "start_date": DAYS[0]}]),
    }


def _digits(number: pl.Expr, width: int) -> pl.Expr:
    return number.cast(pl.String).str.zfill(width)


def _write(to: Path, tables: Tables, added: Tables) -> None:
    longer = {
        name: pl.concat([tables[name], rows.cast(pl.String)], how="diagonal")
        for name, rows in added.items()
    }
    Population(tables | longer, {}).write(to)
