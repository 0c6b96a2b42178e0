"""The few lines that end a build."""

from collections.abc import Iterator
from pathlib import Path

from wardhouse.display.formats import day, listed
from wardhouse.report.alerts import alerts_of
from wardhouse.report.cautions import data_cautions
from wardhouse.report.contents import Contents
from wardhouse.report.headlines import lag_sentence, period_of
from wardhouse.report.sections.decisions import programme_line
from wardhouse.report.sections.measures import measure_title
from wardhouse.tasks.reports import report_of

MOST_LINES = 15
# Results give way so that this many alerts are seen.
FEWEST_ALERTS = 2


def summarise(contents: Contents, published: object, report: Path | None) -> str:
    """With no report to turn to, as on Spark, nothing is left out."""
    opening = [f"Published {published}", *(f"  {line}" for line in _data_lines(contents))]
    results, skipped = _results(contents), _skipped(contents)
    if not report:
        attention = [f"{each.headline} {each.detail}" for each in data_cautions(contents)]
        attention += [
            f"{task['title']}: {line}"
            for task in contents.tasks
            for line in (task["warnings"] or "").splitlines()
        ]
        return _joined(opening, _lines(results | skipped), attention)
    attention = list(attention_lines(contents))
    room = MOST_LINES - len(opening) - 1 - bool(attention)
    lines = _fitted(results, skipped, room - min(len(attention), FEWEST_ALERTS))
    shown = attention[: room - len(lines)]
    rest = f" ({len(attention) - len(shown)} more to look into)" * (len(attention) > len(shown))
    return f"{_joined(opening, lines, shown)}\nReport: {report}{rest}"


def attention_lines(contents: Contents) -> Iterator[str]:
    return (f"{alert.title}: {alert.text}" for alert in alerts_of(contents))


def _joined(opening: list[str], results: list[str], attention: list[str]) -> str:
    heading = ["Needs attention"] * bool(attention)
    return "\n".join(
        [*opening, *map("  {}".format, results), *heading, *map("  {}".format, attention)]
    )


def _data_lines(contents: Contents) -> Iterator[str]:
    db, cover, cost = contents.db, contents.cover, contents.cost
    read, duplicate, rejected = (
        sum(table[f"rows_{kind}"] for table in contents.reconciliation)
        for kind in ("read", "duplicate", "rejected")
    )
    period = period_of(db, cover)
    yield (
        f"Data: {cover.patients:,} people, {period}; of {read:,} rows, {rejected:,} rejected and "
        f"{duplicate:,} repeated"
    )
    if lag := lag_sentence(db):
        yield lag
    members = [f"{cover.covered:,} covered on {day(db.period['as_of'])}"] if cover.covered else []
    if cost and not cover.has_shifted_dates:
        each = "each" if cover.covered else "for each person in the data"
        members.append(f"{cost.amount(db)} a month {each}, {cost.movement}")
    if members:
        yield f"Members: {'; '.join(members)}"


def _results(contents: Contents) -> dict[str, str]:
    """What is acted on comes first, since the last may be only named."""
    by_group: dict[str, dict[str, str]] = {"Looking ahead": {}, "Programmes": {}}
    for task in contents.built:
        by_group.setdefault(report_of(task["task"]).group, {})[task["title"]] = task["summary"].line
    for programme in contents.programme:
        by_group["Programmes"]["Decisions"] = programme_line(contents.db, programme)
    return {title: line for lines in by_group.values() for title, line in lines.items()}


def _skipped(contents: Contents) -> dict[str, str]:
    reasons = {task["title"]: task["message"] for task in contents.skipped}
    reasons |= {measure_title(row["measure"]): row["reason"] for row in contents.skipped_measures}
    return {
        title: f"skipped. {reason[:1].upper()}{reason[1:]}" for title, reason in reasons.items()
    }


def _lines(by_title: dict[str, str]) -> list[str]:
    return [f"{title}: {line}" for title, line in by_title.items()]


def _fitted(results: dict[str, str], skipped: dict[str, str], room: int) -> list[str]:
    """What does not fit is only named: first what was skipped, and then the last results."""
    lines = _cut(results, room - bool(skipped), "Also in the report")
    return lines + _cut(skipped, room - len(lines), "Skipped, and the report says why")


def _cut(by_title: dict[str, str], room: int, opening: str) -> list[str]:
    if len(by_title) <= room:
        return _lines(by_title)
    return [*_lines(by_title)[: room - 1], f"{opening}: {listed(list(by_title)[room - 1 :], 6)}"]
