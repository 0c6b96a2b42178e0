"""The first screen: four answers, what to look into, and the course of costs."""

from dataclasses import dataclass

from wardhouse.display.charts import Chart
from wardhouse.display.counts import SMALLEST_COUNT, count, is_small
from wardhouse.display.formats import day, listed, month, words
from wardhouse.report.alerts import QUALITY_PAGE, Alert, Weight, alerts_of, page_of
from wardhouse.report.contents import Contents
from wardhouse.report.headlines import lag_sentence
from wardhouse.report.sections.costs import monthly_chart, why_no_cost
from wardhouse.tasks.reports import REPORTS, report_of
from wardhouse.tasks.risk.description import Target
from wardhouse.tasks.risk.report import worklist_size

MOST_ALERTS = 5


@dataclass(frozen=True)
class Answer:
    question: str
    page: str
    figure: str
    # Follows the figure.
    unit: str
    more: str


@dataclass(frozen=True)
class FirstScreen:
    answers: list[Answer]
    alerts: list[Alert]
    more_alerts: list[Alert]
    chart: Chart


def overview(contents: Contents) -> list[FirstScreen]:
    alerts = alerts_of(contents)
    answers = [_cover(contents), _cost(contents), _attention(contents), _trust(contents, alerts)]
    chart = monthly_chart(contents)
    return [FirstScreen(answers, alerts[:MOST_ALERTS], alerts[MOST_ALERTS:], chart)]


def _cover(contents: Contents) -> Answer:
    cover, period = contents.cover, contents.db.period
    question = "Who is covered?", "population"
    if cover.covered is None:
        more = "The input does not say who was covered when, so all count as covered throughout."
        if cover.has_shifted_dates:
            more = "Each person's dates are shifted, so there is no one day to count them on."
        elif not period["is_cover_inferred"]:
            more = ""
        return Answer(*question, count(cover.patients), "people are in the data", more)
    more = ""
    if cover.year_before and min(cover.covered, cover.year_before) >= SMALLEST_COUNT:
        change = cover.covered / cover.year_before - 1
        more = f"That is {abs(change):.0%} {'more' if change > 0 else 'fewer'} than a year before. "
        more = more if round(change, 2) else "That is about as many as a year before. "
    if cover.patients - cover.covered >= SMALLEST_COUNT:
        more += f"The data has {count(cover.patients)} people in all."
    return Answer(*question, count(cover.covered), f"people on {day(period['as_of'])}", more)


def _cost(contents: Contents) -> Answer:
    question, cost = ("What do they cost?", "costs"), contents.cost
    if not cost or contents.cover.has_shifted_dates:
        return Answer(*question, "Not known", "", why_no_cost(contents))
    more = f"Bills and prescriptions from {month(cost.first_month)} to {month(cost.last_month)}."
    if contents.db.period["is_cover_inferred"]:
        more += " It is spread over everyone in the data, covered or not."
    return Answer(*question, cost.amount(contents.db), f"per member a month, {cost.movement}", more)


def _attention(contents: Contents) -> Answer:
    db, question = contents.db, "Who needs attention?"
    risks = [task for task in contents.tasks if report_of(task["task"]) is REPORTS["risk"]]
    sizes = {task["task"]: worklist_size(db, task["task"]) for task in risks if "summary" in task}
    names = sorted(
        (name for name in sizes if sizes[name]),
        key=lambda n: (is_small(sizes[n]), n != "admission"),
    )
    if not names:
        page = page_of(risks[0]["task"]) if risks else "care"
        why = "No risk model could be trained on this data." if risks else "No risk model is on."
        return Answer(question, page, "No list", "", "Nobody is on a worklist." if sizes else why)
    first, *others = names
    target = Target.of(db, first)
    unit = f"people most at risk of {target.event} within {target.horizon}"
    lists = listed([f"{count(sizes[name])} for {words(name)}" for name in others])
    more = "They are on the worklist, with reasons." + f" It also has {lists}." * bool(others)
    return Answer(question, page_of(first), count(sizes[first]), unit, more)


def _trust(contents: Contents, alerts: list[Alert]) -> Answer:
    own = [alert for alert in alerts if alert.page == QUALITY_PAGE]
    verdict = "Largely" if own else "No fault found"
    if any(alert.weight == Weight.WRONG_FIGURES for alert in own):
        verdict = "With care"
    rejected = sum(table["rows_rejected"] for table in contents.reconciliation)
    share = rejected / sum(table["rows_read"] for table in contents.reconciliation)
    unit = (
        f"{share:.1%} of rows were rejected"
        if share >= 0.001
        else "under 0.1% of rows were rejected"
    )
    if rejected < SMALLEST_COUNT:
        unit = f"{count(rejected) if rejected else 'no'} rows were rejected"
    cautions = f"There {'is 1 caution' if len(own) == 1 else f'are {len(own)} cautions'}. " * bool(
        own
    )
    more = cautions + lag_sentence(contents.db)
    return Answer("Can the data be trusted?", QUALITY_PAGE, verdict, unit, more)
