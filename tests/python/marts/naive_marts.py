"""The marts by the plainest means, from the rules as the manual states them."""

from collections import defaultdict
from datetime import date, timedelta


def days(first, last):
    return {first + timedelta(n) for n in range((last - first).days + 1)}


def age(born, day):
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


class Person:
    def __init__(self, patient, tables, data_start, as_of):
        self.id, self.born = patient["patient_id"], patient["birth_date"]
        self.died = patient["death_date"] or date.max
        self.data_start, self.as_of = data_start, as_of
        self.visits = {
            visit["visit_id"]: visit
            for visit in tables["visits"]
            if visit["patient_id"] == self.id
            and self.born <= visit["start_date"] <= min(self.died, visit["end_date"])
        }
        self.groups = [group for group in self._grouped() if group[0]["start_date"] <= as_of]
        self.cover = set()
        for span in tables["coverage"]:
            if span["patient_id"] == self.id:
                last = min(span["end_date"] or as_of, self.died, as_of)
                self.cover |= days(max(span["start_date"], self.born), last)
        self.events = {
            name: list(self._booked(tables[name], is_measurement=name == "measurements"))
            for name in ("diagnoses", "surgeries", "charges", "prescriptions", "measurements")
        }

    def _grouped(self):
        groups, stay, emergencies = [], [], defaultdict(list)
        for visit in sorted(self.visits.values(), key=lambda v: (*_span(v), v["visit_id"])):
            if visit["setting"] == "emergency":
                emergencies[visit["start_date"]].append(visit)
            elif visit["setting"] != "inpatient":
                groups.append([visit])
            elif _continues(stay, visit):
                stay.append(visit)
            else:
                groups.append(stay := [visit])
        groups += emergencies.values()
        return [sorted(group, key=lambda v: (v["start_date"], v["visit_id"])) for group in groups]

    def _booked(self, rows, is_measurement):
        """Each event with its encounter's id and its year."""
        lead = {visit["visit_id"]: group[0] for group in self.groups for visit in group}
        for row in rows:
            visit = self.visits.get(row["visit_id"])
            is_own = row["patient_id"] == self.id and row["date"] and row["date"] <= self.died
            if not (visit or is_own) or (row["date"] and row["date"] < self.born):
                continue
            day, first = (
                min(row["date"] or visit["start_date"], self.died),
                lead.get(row["visit_id"]),
            )
            if day > self.as_of and first and not is_measurement:
                day = first["start_date"]
            if day <= self.as_of:
                yield row | {"encounter": first and first["visit_id"], "year": day.year}

    def having(self, table, **wanted):
        return [row for row in self.events[table] if wanted.items() <= row.items()]

    def encounters(self):
        spans = sorted(
            (group[0]["start_date"], max(v["end_date"] for v in group), group[0]["visit_id"])
            for group in self.groups
        )
        for number, (start, end, visit) in enumerate(spans):
            setting = self.visits[visit]["setting"]
            is_repeat = any((start - before[1]).days < 30 for before in spans[:number])
            diagnoses = self.having("diagnoses", encounter=visit)
            yield {
                "visit_id": visit,
                "patient_id": self.id,
                "start_date": start,
                "end_date": end,
                "setting": setting,
                "age": age(self.born, start),
                "season": ["winter", "spring", "summer", "autumn"][start.month % 12 // 3],
                "visit_type": "repeat" if is_repeat else "first",
                "visit_number": number + 1,
                "diagnosis_count": len({(row["system"], row["code"]) for row in diagnoses}),
                "surgery_count": len(
                    {r["code"] for r in self.having("surgeries", encounter=visit)}
                ),
                "drug_count": len(
                    {row["substance"] for row in self.having("prescriptions", encounter=visit)}
                ),
                "length_of_stay": max((end - start).days, 1) if setting == "inpatient" else None,
                "total_cost": sum(row["amount"] for row in self.having("charges", encounter=visit)),
            }

    def years(self):
        encounters = list(self.encounters())
        stays = [row for row in encounters if row["setting"] == "inpatient"]
        active = {day.year for day in self.cover} | {row["start_date"].year for row in encounters}
        active |= {row["year"] for rows in self.events.values() for row in rows}
        for year in active:
            own_stays = [row for row in stays if row["start_date"].year == year]
            drugs = self.having("prescriptions", year=year)
            filled = [row["filled"] for row in drugs if row["filled"] is not None]
            followed = sum(day.year == year + 1 for day in self.cover)
            label = any(row["start_date"].year == year + 1 for row in stays)
            is_seen = label or date(year + 1, 1, 1) >= self.data_start
            totals = {
                "covered_days": sum(d.year == year and d >= self.data_start for d in self.cover),
                "visit_count": sum(row["start_date"].year == year for row in encounters),
                "admission_count": len(own_stays),
                "hospital_days": sum(row["length_of_stay"] for row in own_stays),
                "total_cost": sum(row["amount"] for row in self.having("charges", year=year)),
                "prescription_cost": sum(row["price"] for row in drugs),
            }
            if year < self.data_start.year:
                totals = {name: total or None for name, total in totals.items()}
            yield totals | {
                "patient_id": self.id,
                "year": year,
                "age": year - self.born.year,
                "unfilled_share": filled.count(False) / len(filled) if filled else None,
                "follow_up_days": followed if year + 1 >= self.data_start.year else None,
                "admitted_next_year": label if followed and is_seen else None,
            }


def _span(visit):
    return visit["start_date"], visit["end_date"]


def _continues(stay, visit):
    start = visit["start_date"]
    if any(start < part["end_date"] or _span(part) == _span(visit) for part in stay):
        return True
    touching = [part for part in stay if part["end_date"] == start]
    if touching and start == visit["end_date"] and not visit["discharge_status"]:
        return True
    return bool(touching) and all(part["discharge_status"] != "home" for part in touching)
