"""Write a synthetic FHIR bulk export of a given size, and print the totals that a build must give.

    python benchmarks/fhir_export.py FOLDER GIGABYTES

Every visit is both an Encounter and an ExplanationOfBenefit, with nothing to link the two.
"""

import json
import random
import sys
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TYPES = [
    "Patient",
    "Coverage",
    "Encounter",
    "Condition",
    "Procedure",
    "Observation",
    "MedicationRequest",
    "ExplanationOfBenefit",
]
FIRST_DAY, DAYS = date(2021, 1, 1), 4 * 365
HL7 = "http://terminology.hl7.org/CodeSystem/"
DIAGNOSES = ["I10", "E11.9", "J44.9", "I50.9", "N18.3", "F32.9", "M54.5", "J06.9", "E78.5", "K21.9"]


def concept(system: str, code: str, display: str | None = None) -> Json:
    return {"coding": [{"system": system, "code": code, "display": display or f"Code {code}"}]}


def amounts(**cents: int) -> list[Json]:
    return [
        {
            "category": concept(HL7 + "adjudication", name),
            "amount": {"value": value / 100, "currency": "USD"},
        }
        for name, value in cents.items()
    ]


class Export:
    def __init__(self) -> None:
        self.random = random.Random(0)
        self.totals: Counter[str] = Counter()

    def resource(self, kind: str, **elements: Any) -> Json:
        name = str(uuid.UUID(int=self.random.getrandbits(128)))
        meta = {"lastUpdated": "2025-01-05T10:00:00Z"}
        return {"resourceType": kind, "id": name, "meta": meta, **elements}

    def person(self) -> Iterator[Json]:
        self.totals["patients"] += 1
        patient = self.resource(
            "Patient",
            identifier=[{"system": "urn:mrn", "value": f"M{self.totals['patients']}"}],
            name=[{"family": "Example", "given": ["Pat"]}],
            gender=self.random.choice(["female", "male"]),
            birthDate=str(FIRST_DAY - timedelta(self.random.randrange(7_000, 32_000))),
        )
        subject = {"reference": f"Patient/{patient['id']}", "display": "Pat Example"}
        yield patient
        yield self.resource(
            "Coverage", status="active", beneficiary=subject, period={"start": str(FIRST_DAY)}
        )
        for week in self.random.sample(range(DAYS // 10), self.random.randrange(1, 40)):
            yield from self.visit(subject, FIRST_DAY + timedelta(10 * week))

    def visit(self, subject: Json, day: date) -> Iterator[Json]:
        draw = self.random.randrange
        is_stay = draw(25) == 0
        start, end = str(day), str(day + timedelta(draw(1, 8) * is_stay))
        moment = f"{start}T09:30:00-05:00"
        clinician = {"reference": f"Practitioner?identifier=urn:us-npi|{1_000_000_000 + draw(500)}"}
        diagnosis = concept("http://hl7.org/fhir/sid/icd-10-cm", self.random.choice(DIAGNOSES))
        encounter = self.resource(
            "Encounter",
            status="finished",
            subject=subject,
            period={"start": moment, "end": f"{end}T11:00:00-05:00"},
            participant=[{"individual": clinician}],
            **{"class": {"system": HL7 + "v3-ActCode", "code": "IMP" if is_stay else "AMB"}},
        )
        yield encounter
        within = {"subject": subject, "encounter": {"reference": f"Encounter/{encounter['id']}"}}
        yield self.resource("Condition", code=diagnosis, recordedDate=moment, **within)
        procedure = concept("http://snomed.info/sct", str(400_000 + draw(200)))
        yield self.resource("Procedure", code=procedure, performedDateTime=moment, **within)
        for test in range(draw(8)):
            yield self.resource(
                "Observation",
                status="final",
                code=concept("http://loinc.org", f"{1000 + test}-1"),
                effectiveDateTime=moment,
                valueQuantity={"value": draw(500, 2000) / 10, "code": "mg/dL"},
                **within,
            )
        drug = concept("http://www.nlm.nih.gov/research/umls/rxnorm", str(300_000 + draw(60)))
        yield self.resource(
            "MedicationRequest", medicationCodeableConcept=drug, authoredOn=moment, **within
        )
        paid = [draw(2_000, 20_000) * (40 if is_stay else 1) for _ in range(draw(1, 4))]
        self.totals.update(visits=1, cents=sum(paid) + 1_000 * len(paid))
        yield self.resource(
            "ExplanationOfBenefit",
            status="active",
            type=concept(HL7 + "claim-type", "institutional" if is_stay else "professional"),
            subType=concept("urn:sub-type", "inpatient" if is_stay else "outpatient"),
            patient=subject,
            provider=clinician,
            billablePeriod={"start": start, "end": end},
            diagnosis=[{"sequence": 1, "diagnosisCodeableConcept": diagnosis}],
            item=[
                {
                    "sequence": number,
                    "productOrService": concept("http://www.ama-assn.org/go/cpt", "99213"),
                    "adjudication": amounts(submitted=3 * cents, benefit=cents, copay=1_000),
                }
                for number, cents in enumerate(paid, 1)
            ],
            total=amounts(benefit=sum(paid), copay=1_000 * len(paid)),
        )


def write(folder: Path, size: float) -> Counter[str]:
    folder.mkdir(parents=True, exist_ok=True)
    export = Export()
    with ExitStack() as stack:
        files = {kind: stack.enter_context((folder / f"{kind}.ndjson").open("w")) for kind in TYPES}
        while export.totals["bytes"] < size:
            for resource in export.person():
                line = json.dumps(resource, separators=(",", ":")) + "\n"
                export.totals["bytes"] += files[resource["resourceType"]].write(line)
                export.totals["resources"] += 1
    return export.totals


if __name__ == "__main__":
    print(dict(write(Path(sys.argv[1]), float(sys.argv[2]) * 10**9)))
