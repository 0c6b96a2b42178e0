"""Whether data replicated from a model looks like the real data."""

from wardhouse.display.blocks import Block, Items, Text
from wardhouse.display.counts import without_small_counts
from wardhouse.display.formats import label
from wardhouse.display.published import Published

MOST_MISFITS = 15


def model_checks(db: Published, task: str) -> list[Block]:
    checks = db.rows(
        "from ml.model_checks where task = ? order by adjusted_p, dimension, subgroup", task
    )
    if not checks:
        return []
    if checks[0]["status"] == "skipped":
        return [Text(f"Its fit was not checked. {without_small_counts(checks[0]['message'])}")]
    misfits = [row for row in checks if row["status"] != "passed"]
    sizes = {"failed": "Failed", "slight": "Slight, within 10%"}
    return [
        Text(
            f"A strict check compared real counts with counts replicated from the model in "
            f"{len(checks)} groups. It allows for making so many comparisons, and for the model's "
            "overall level, so it asks for more than one 95% range does. It found a misfit in "
            f"{len(misfits) or 'none'}."
        ),
        Items(
            [(sizes[row["status"]], f"{label(row['message'])}.") for row in misfits[:MOST_MISFITS]]
        ),
    ]
