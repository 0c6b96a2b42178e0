"""What was built, what was skipped and what needs attention."""

from wardhouse.display.blocks import Block, Figures, Heading, Items, Row, Section, Text
from wardhouse.display.counts import count, without_small_counts
from wardhouse.report.contents import Contents
from wardhouse.report.sections.quality import notice_items


def overview(contents: Contents) -> Section:
    sizes = contents.sizes
    built = [task for task in contents.tasks if task["status"] != "skipped"]
    skipped = [task for task in contents.tasks if task["status"] == "skipped"]
    attention = [
        *(
            (row["task"], f"{row['failures']} of its model checks failed; see its section.")
            for row in contents.failed_checks
        ),
        *(
            (task["task"], without_small_counts(line))
            for task in contents.tasks
            for line in (task["warnings"] or "").splitlines()
        ),
        *map(_warning_item, contents.warnings),
        *notice_items([row for row in contents.notices if row["needs_attention"]]),
    ]
    blocks: list[Block] = [
        Figures([(count(size), name.replace("_", "-")) for name, size in sizes.items()]),
        Heading("Built"),
        Items(
            [("marts", "Clean encounters, patient-years and features.")]
            + [(task["task"], _built(task)) for task in built]
        ),
    ]
    if skipped:
        reasons = [(task["task"], without_small_counts(task["message"])) for task in skipped]
        blocks += [Heading("Skipped"), Items(reasons)]
    blocks += [
        Heading("Needs attention"),
        Items(attention, True) if attention else Text("Nothing."),
    ]
    return Section("Overview", blocks)


def _built(task: Row) -> str:
    counts = [f"{count(task[what])} {what}" for what in ("scored", "flagged") if task.get(what)]
    return ", ".join(counts) + ". " * bool(counts) + without_small_counts(task["message"])


def _warning_item(result: Row) -> tuple[str, str]:
    place = ", ".join(filter(None, [result["table_name"], result["column_name"]]))
    rows = f" ({count(result['unexpected_count'])} rows)" if result["unexpected_count"] else ""
    return place + rows, result["detail"] or f"{result['expectation']} failed."
