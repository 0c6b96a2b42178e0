"""meps from CSV to next year's admission risk, in PyHealth 2.1. Arguments: FOLDER OUT.

Learns from 2012, and writes OUT/scores.csv for 2013, which has outcomes, and 2014, which has none.
It runs in PyHealth's own environment, so it imports nothing from wardhouse.
"""

import math
import os
import sys
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from typing import Any, ClassVar

# Otherwise PyHealth's storage library goes to the network to look for a newer release.
os.environ["LITDATA_DISABLE_VERSION_CHECK"] = "1"

import joblib
import polars as pl
from pyhealth.data import Patient
from pyhealth.datasets import BaseDataset, get_dataloader
from pyhealth.models import XGBoostModel
from pyhealth.tasks import BaseTask

TRAINING_YEAR = 2012
TABLES = ["patients", "coverage", "visits", "diagnoses", "surgeries", "charges", "measurements"]
SETTINGS = ["outpatient", "emergency", "inpatient"]
CATEGORIES = ["dental", "drug", "facility", "home care", "physician"]
MEASUREMENTS = [
    "prescription_fills",
    "self_rated_health",
    "self_rated_mental_health",
    "sf12_mental",
    "sf12_physical",
]
TOTALS = ["visits", "late visits", *SETTINGS, "cost", "late cost", *CATEGORIES]


class Admission(BaseTask):
    """A sample for each patient covered on 31 December, from that year's events."""

    task_name = "admission"
    input_schema: ClassVar = {"codes": "sequence", "numbers": "tensor"}
    output_schema: ClassVar = {"label": "binary"}

    def __call__(self, patient: Patient) -> list[dict[str, Any]]:
        person, cover = None, {}
        codes: dict[int, list[str]] = defaultdict(list)
        numbers: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        # One pass over the frame is quicker than asking for Event objects by table and year.
        for event in patient.get_events(return_df=True).iter_rows(named=True):
            table, when = event["event_type"], event["timestamp"]
            if table == "patients":
                person = event
            elif when is None:
                continue
            elif table == "coverage":
                cover[when.year] = event["coverage/end_date"]
            elif table == "visits":
                codes[when.year].append(f"specialty:{event['visits/specialty']}")
                numbers[when.year]["visits"] += 1
                numbers[when.year]["late visits"] += when.month > 9
                numbers[when.year][event["visits/setting"]] += 1
            elif table == "charges":
                amount = float(event["charges/amount"])
                numbers[when.year]["cost"] += amount
                numbers[when.year]["late cost"] += amount * (when.month > 9)
                numbers[when.year][event["charges/category"]] += amount
            elif table == "measurements":
                numbers[when.year][event["measurements/name"]] = float(event["measurements/value"])
            else:
                codes[when.year].append(f"{table}:{event[f'{table}/code']}")
        if person is None:
            return []
        return [
            {
                "patient_id": patient.patient_id,
                "record_id": str(year),
                "codes": codes[year] or ["none"],
                "numbers": [
                    year - int(person["patients/birth_date"][:4]),
                    person["patients/sex"] == "F",
                    len(set(codes[year])),
                    *(numbers[year][name] for name in TOTALS),
                    *(numbers[year].get(name, math.nan) for name in MEASUREMENTS),
                ],
                "label": int(numbers[year + 1]["inpatient"] > 0),
                "is_labelled": year + 1 in cover,
            }
            for year, last_day in cover.items()
            if last_day == f"{year}-12-31" and (year > TRAINING_YEAR or year + 1 in cover)
        ]


def main(folder: str, out: Path) -> None:
    cores = joblib.cpu_count()
    config = str(Path(__file__).with_name("pyhealth_tables.yml"))
    dataset = BaseDataset(folder, TABLES, "meps", config, out / "cache", num_workers=cores)
    samples = dataset.set_task(Admission())
    training = samples.record_to_index[str(TRAINING_YEAR)]
    later = sorted(set(range(len(samples))) - set(training))
    model = XGBoostModel(
        samples,
        n_estimators=500,
        max_depth=4,
        learning_rate=0.02,
        subsample=0.8,
        colsample_bytree=0.5,
        n_jobs=cores,
        random_state=0,
        bag_of_codes=True,
    ).fit(samples.subset(training))
    scores = [
        pl.DataFrame(
            {
                "patient_id": batch["patient_id"],
                "year": batch["record_id"],
                "is_labelled": batch["is_labelled"],
                "label": batch["label"].numpy().ravel() > 0,
                "probability": model(**batch)["y_prob"].numpy().ravel(),
            }
        )
        for batch in get_dataloader(samples.subset(later), batch_size=4096)
    ]
    pl.concat(scores).write_csv(out / "scores.csv")
    versions = ", ".join(f"{name} {version(name)}" for name in ("pyhealth", "torch", "polars"))
    (out / "versions.txt").write_text(versions, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
