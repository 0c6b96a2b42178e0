"""Whether data replicated from a model looks like the real data."""

from wardhouse.display.blocks import Block, Column, Heading, Table, Text, money
from wardhouse.display.counts import count, without_small_counts
from wardhouse.display.published import Published


def model_checks(db: Published, task: str) -> list[Block]:
    checks = db.rows("from ml.model_checks where task = ? order by adjusted_p, subgroup", task)
    if not checks:
        return []
    if checks[0]["status"] == "skipped":
        return [Heading("Checks"), Text(f"Skipped. {without_small_counts(checks[0]['message'])}")]
    misfits = [row for row in checks if row["status"] != "passed"]
    return [
        Heading("Checks"),
        Text(
            f"Real counts were compared with counts replicated from the model in {len(checks)} "
            f"groups, and {len(misfits) or 'none'} differed by more than chance."
        ),
        Table(
            "Where they differed; a slight misfit is within 10%.",
            [
                Column("Count", "quantity"),
                Column("Group", lambda row: f"{row['dimension']} {row['subgroup']}"),
                Column("Misfit", "status"),
                Column("Patients", "patients", count),
                Column("Real", "observed", count),
                Column("Expected", "expected", money),
            ],
            misfits[:15],
        ),
    ]
