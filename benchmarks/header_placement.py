"""How `wardhouse init` places the Tuva sample's columns under other extracts' headers.

The files get names that say nothing. A decoy is a column that we have no use for.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import typer
from ruamel.yaml import YAML

from wardhouse.onboarding.draft import draft_settings

HeaderSet = dict[str, dict[str, str]]

FILES = {"eligibility": "extract_b.csv", "medical_claim": "extract_c.csv"}
FILES["pharmacy_claim"] = "extract_a.csv"
NEEDED = ["patient_id", "birth_date", "enrollment_start_date", "enrollment_end_date", "claim_id"]
NEEDED += ["claim_line_number"]
# Tuva's columns that the flat layout calls something else, without their numbers.
OURS = {
    "patient_id": "member_id",
    "gender": "sex",
    "enrollment_start_date": "start_date",
    "enrollment_end_date": "end_date",
    "claim_line_number": "line_number",
    "claim_start_date": "start_date",
    "claim_end_date": "end_date",
    "admit_type_code": "admit_type",
    "discharge_disposition_code": "discharge_disposition",
    "place_of_service_code": "place_of_service",
    "bill_type_code": "bill_type",
    "revenue_center_code": "revenue_code",
    "rendering_npi": "provider_id",
    "facility_npi": "facility_id",
    "charge_amount": "billed_amount",
    "diagnosis_code_type": "diagnosis_version",
    "diagnosis_poa": "present_on_admission",
    "dispensing_date": "fill_date",
    "ndc_code": "ndc",
}
UNUSED = {"state", "race", "hcpcs_modifier", "service_unit_quantity", "ms_drg_code"}

_RUN = re.compile(r"\{(\d+)-(\d+)\}")
_ROW, _PERSON = pl.int_range(pl.len()), pl.col("patient_id").cast(pl.Int64)
DECOYS = {
    "zip": (10_001 + _PERSON * 7919 % 89_000),
    "family_id": 500_000 + _PERSON % 40,
    "row_id": 70_000_000 + _ROW,
    "npi": 1_000_000_000 + _ROW * 7919 % 300,
    "flag": 1 + _ROW * 7 % 5 // 3,
    "amount": (_ROW * 7919 % 9000 / 100).cast(pl.Decimal(9, 2)),
    "later_date": pl.col("^(claim_end|dispensing)_date$").str.to_date() + pl.duration(days=9),
}


def header_sets() -> dict[str, HeaderSet]:
    written = YAML(typ="base").load(Path(__file__).with_name("header_sets.yml"))
    sets = {
        name: {table: dict(_expanded(headers)) for table, headers in tables.items()}
        for name, tables in written.items()
    }
    sets["arkansas_numbers"] = {
        table: {header.split("_")[0]: column for header, column in headers.items()}
        for table, headers in sets["arkansas"].items()
    }
    return sets


def _expanded(headers: dict[str, str]) -> Iterator[tuple[str, str]]:
    for header, column in headers.items():
        first, last = map(int, found.groups()) if (found := _RUN.search(header)) else (0, 0)
        for step in range(last - first + 1):
            yield _at(header, step), _at(column, step)


def _at(text: str, step: int) -> str:
    return _RUN.sub(lambda run: str(int(run[1]) + step), text)


def write_extract(sample: Path, headers: HeaderSet, folder: Path, is_whole: bool = False) -> Path:
    """Columns that the set has no header for keep Tuva's: all of them, or those a build needs."""
    folder.mkdir(parents=True)
    for table, own in headers.items():
        rows = pl.read_csv(sample / f"{table}.csv", infer_schema=False)
        kept = [name for name in rows.columns if is_whole or name in NEEDED]
        taken = {*own.values(), *map(str.lower, own)}
        columns = own | {name: name for name in kept if name not in taken}
        rows.select(
            DECOYS.get(column, pl.col(column)).alias(header) for header, column in columns.items()
        ).write_csv(folder / FILES[table])
    return folder


def outcomes(folder: Path, headers: HeaderSet) -> Iterator[tuple[str, str, str | None]]:
    """For each header: `right`, `wrong`, `unplaced` or `decoy left`, itself, and where it went."""
    placed = {
        (placement.sample.label, header.text): column
        for placement in draft_settings(folder).guess.placements
        for column, found in placement.columns.items()
        for header in found
    }
    for table, own in headers.items():
        for header, column in own.items():
            name = re.sub(r"_\d+$", "", column)
            wanted = None if name in UNUSED or name in DECOYS else OURS.get(name, name)
            got = placed.get((FILES[table], header))
            if got:
                yield "right" if got == wanted else "wrong", header, got
            else:
                yield "unplaced" if wanted else "decoy left", header, None


def main(sample: Path, verbose: bool = False) -> None:
    for name, headers in header_sets().items():
        with TemporaryDirectory() as scratch:
            found = list(outcomes(write_extract(sample, headers, Path(scratch) / "in"), headers))
        counts = Counter(outcome for outcome, _, _ in found)
        kinds = ("right", "wrong", "unplaced", "decoy left")
        print(f"{name}: " + ", ".join(f"{counts[kind]} {kind}" for kind in kinds))
        for outcome, header, column in found:
            if verbose and outcome in ("wrong", "unplaced"):
                print(f"  {outcome}: {header}" + (f" as {column}" if column else ""))


if __name__ == "__main__":
    typer.run(main)
