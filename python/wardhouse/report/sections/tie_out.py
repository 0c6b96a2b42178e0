"""From what was kept to each total that another section shows, step by step."""

from wardhouse.display.blocks import Block
from wardhouse.display.counts import count, is_small
from wardhouse.display.formats import cents, day
from wardhouse.display.published import Published
from wardhouse.display.tables import Column, Table
from wardhouse.report.contents import Contents
from wardhouse.report.headlines import monthly_costs
from wardhouse.rows import Row


def tie_out(contents: Contents) -> list[Block]:
    kept = {table["source_table"]: table for table in contents.reconciliation}
    totals = contents.db.row("""
        select sum(total_cost) as charges, coalesce(sum(visit_count), 0) as encounters,
            coalesce(sum(admission_count), 0) as stays
        from marts.patient_years
    """)
    blocks: list[Block] = [_encounters(contents, kept["visits"]["rows_kept"], totals)]
    if (
        totals["charges"] is not None
        and "charges" in kept
        and not is_small(kept["charges"]["rows_kept"])
    ):
        blocks.insert(0, _money(contents.db, kept["charges"]["amount_kept"], totals["charges"]))
    return blocks


def _money(db: Published, kept: float, in_years: float) -> Table:
    months = [month for month in monthly_costs(db) if month["is_in_period"]]
    covered = sum(month["total_cost"] or 0 for month in months)
    drugs = round(sum(month["prescription_cost"] or 0 for month in months), 2)
    rows = [
        _sum("Charges kept", kept),
        _step(f"Less those for care after {day(db.period['as_of'])}", in_years - kept),
        _sum("Charges in Population, all years", in_years),
        _step("Less those outside cover, or before the data's period", covered - in_years),
        _step("Plus the prices of members' prescriptions", drugs),
        _sum("Total in Cost per member, all years", float(covered) + drugs),
    ]
    columns = [Column("Money", "name"), Column("Amount", "value", cents)]
    return Table(
        "From the charges that were kept to members' costs.", columns, rows, is_ledger=True
    )


def _encounters(contents: Contents, visits: int, totals: Row) -> Table:
    db, encounters, stays = contents.db, totals["encounters"], totals["stays"]
    later = f"Less those after {day(db.period['as_of'])}, and transfers and second claims"
    rows = [
        _sum("Visits kept", count(visits)),
        *_less(later, "Encounters in Population, all years", visits, encounters),
        *_less("Less those that are not stays", "Hospital stays in Population", encounters, stays),
    ]
    # Each of these is a part of the stays, and not of the one before it.
    parts = {
        "stay_cost": (
            "scores.stay_costs",
            "no bill, or not yet a whole one",
            "Stays whose bill is checked",
        ),
        "readmission": (
            "scores.readmission_risk",
            "no discharge to score, as after a death",
            "Discharges with a readmission risk",
        ),
    }
    for task in contents.built:
        if task["task"] in parts:
            table, lacking, name = parts[task["task"]]
            scored = db.row(f"select count(*) as stays from {table}")["stays"]
            rows += _less(f"Of all stays, less those with {lacking}", name, stays, scored)
    columns = [Column("Visits and stays", "name"), Column("Number", "value", format)]
    return Table(
        "From the visits that were kept to the stays that were scored.",
        columns,
        rows,
        is_ledger=True,
    )


def _less(reason: str, name: str, before: int, after: int) -> list[Row]:
    if is_small(before - after) and not is_small(after):
        return [_step(reason, count(before - after)), _sum(name, f"just under {count(before)}")]
    return [_step(reason, "-" * (before > after) + count(before - after)), _sum(name, count(after))]


def _sum(name: str, value: object) -> Row:
    return {"name": name, "value": value, "is_sum": True}


def _step(name: str, value: object) -> Row:
    return {"name": name, "value": value}
