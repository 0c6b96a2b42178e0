"""A model card for each risk model: what it predicts, and what a list made from it would catch."""

import math

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Details, Figures, Heading, Summary, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import can_split, count, far_apart, is_small, part_of
from wardhouse.display.formats import day, percent, ratio, whole_percent
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.rows import Row
from wardhouse.tasks.risk import review_report as review
from wardhouse.tasks.risk.description import Target

DRIVERS = 10
# A group's risks must be surely this far off to be named on the first screen.
NOTABLY_OFF = 1.1


def summary(db: Published, task: Row) -> Summary:
    name, target = task["task"], Target.of(db, task["task"])
    line = f"{count(_scored(db, name, target)['scored'])} {target.cases} scored"
    if (people := worklist_size(db, name)) is not None:
        line = f"{count(people)} people on the worklist"
    for size in _list_sizes(db, task):
        if size["is_worklist"]:
            top = f"the top {_share(size['top_share'])}" if people is None else "such a list"
            line += f"; in a test, {size['precision']:.0%} of {top} had {target.event}"
    off = review.groups_off(db, name, NOTABLY_OFF)
    return Summary(line, [f"Its risks are off for {group}." for group in off[:1]])


def worklist_size(db: Published, task: str) -> int | None:
    if not db.has("bi.worklist"):
        return None
    return db.row("select count(*) as people from bi.worklist where outcome = ?", task)["people"]


def section(db: Published, task: Row) -> list[Block]:
    name, target = task["task"], Target.of(db, task["task"])
    measured, scored = db.metrics(name, task["model"]), _scored(db, name, target)
    blocks: list[Block] = [Text(f"{_purpose(db, target, scored)} {_test(measured, target)}")]
    if "auc" in measured and can_split(measured["events"]["value"], measured["rows"]["value"]):
        sizes = _list_sizes(db, task)
        blocks += [
            _headlines(db, name, target, measured, sizes),
            Charts([_gain(sizes, target), _drivers(db, name)]),
            _capacity(sizes, target),
        ]
    else:
        why = "There are too few outcomes that the model had not seen to show how well it does."
        blocks.append(Charts([charts.absent("What a list catches", why), _drivers(db, name)]))
    blocks += [
        Heading("The worklist and the flag"),
        Text(_flag(db, name, target, measured, scored)),
    ]
    if off := review.groups_off(db, name):
        blocks.append(Text(f"In the test its risks were off for {'; '.join(off)}."))
    return [
        *blocks,
        Details("Accuracy, and how it was tested", review.accuracy(db, task, measured)),
        Details("Is it right for each group?", review.groups(db, name, measured)),
        Details(
            "Who is scored, and what has changed since training",
            review.cohort(db, name, shows_scored=not scored.get("is_telling")),
        ),
    ]


def _scored(db: Published, task: str, target: Target) -> Row:
    counts = "select count(*) as scored, count(*) filter (is_high_risk) as flagged"
    if target.is_at_discharge:
        scored = db.row(f"{counts} from scores.readmission_risk")
        stays = db.row("select count(*) as n from marts.encounters where setting = 'inpatient'")
        # Beside the count of all stays, it would tell how few died in hospital.
        return scored | {"is_telling": is_small(stays["n"] - scored["scored"])}
    return db.row(f"{counts} from scores.patient_risk where outcome = ?", task)


def _purpose(db: Published, target: Target, scored: Row) -> str:
    start = "leaving hospital" if target.is_at_discharge else day(db.period["as_of"])
    many = "nearly all" if scored.get("is_telling") else count(scored["scored"])
    who = f"{many} {target.cases} {target.eligible}".strip()
    return (
        f"This predicts the chance of {target.event} within {target.horizon} of {start}, for {who}."
    )


def _test(measured: dict[str, Row], target: Target) -> str:
    if "rows" not in measured:
        return "This data has no outcomes to test it on."
    rows, events = (measured[name]["value"] for name in ("rows", "events"))
    cases = "discharges" if target.is_at_discharge else "cases (a person at an earlier date)"
    had = f"; {count(events)} had the outcome" if can_split(events, rows) else ""
    return f"It was tested on {count(rows)} {cases} that it had not learnt from{had}."


def _list_sizes(db: Published, task: Row) -> list[Row]:
    """What lists of several lengths caught in the test. The last is everyone."""
    # A warehouse of the first release did not set childbirth apart.
    kind = "non_birth_" * db.has("ml.capacity.non_birth_precision")
    sizes = db.rows(
        f"""
        select top_share, patients, {kind}events_caught as caught, {kind}precision as precision,
            {kind}caught_share as caught_share, {kind}events_caught < events_caught as has_births,
            false as is_worklist
        from ml.capacity where task = ? order by top_share
        """,
        task["task"],
    )
    if not sizes or not sizes[-1]["caught"]:
        return []
    *sizes, everyone = sizes
    value = {name: row["value"] for name, row in db.metrics(task["task"], task["model"]).items()}
    if "listed_precision" in value:
        share, caught = value["listed_share"], value["listed_caught_share"]
        same = [size for size in sizes if math.isclose(size["caught_share"], caught)]
        own = min(same, key=lambda size: abs(size["top_share"] - share), default=None)
        if not (own and math.isclose(own["precision"], value["listed_precision"])):
            own = {"top_share": share, "patients": round(share * everyone["patients"])}
            own |= {"caught": round(caught * everyone["caught"]), "caught_share": caught}
            own |= {"precision": value["listed_precision"]}
        sizes = [own | {"is_worklist": True}, *(size for size in sizes if size is not own)]
    shown = far_apart(
        [everyone, *sizes], lambda size: (size["caught"], size["patients"] - size["caught"])
    )
    return sorted(shown, key=lambda size: size["top_share"]) if everyone in shown else []


def _headlines(
    db: Published, task: str, target: Target, measured: dict[str, Row], sizes: list[Row]
) -> Figures:
    figures = [(count(worklist_size(db, task)), "people are on the worklist now")]
    for size in sizes:
        if size["is_worklist"]:
            usual = f"against {sizes[-1]['precision']:.0%} of everyone"
            figures += [
                (whole_percent(size["precision"]), f"of such a list had {target.event}, {usual}"),
                (whole_percent(size["caught_share"]), "of all who had one were on the list"),
            ]
    auc = "AUC: how well it ranks, from 0.5 for chance to 1 for perfect"
    return Figures([*figures, (ratio(measured["auc"]["value"]), auc)])


def _share(value: float) -> str:
    return f"{round(100 * value, 1):g}%"


def _gain(sizes: list[Row], target: Target) -> Chart:
    title = "What a list catches"
    if len(sizes) < 2:
        return charts.absent(title, "The test had too few outcomes to divide among lists.")
    shares = [0.0, *column(sizes, "top_share")]
    return charts.lines(
        title,
        "Working down from the highest risk, the share of the test's outcomes on a list.",
        Axis(f"Share of {target.cases} on the list", percent, (0, 1)),
        Axis("Outcomes caught", percent, (0, 1)),
        shares,
        [
            Series("By the model", [0.0, *column(sizes, "caught_share")]),
            Series("At random", shares, style="guide"),
        ],
    )


def _capacity(sizes: list[Row], target: Target) -> Table:
    births = " Stays for childbirth are not counted." if sizes and sizes[-1]["has_births"] else ""

    def length(size: Row) -> str:
        if size["top_share"] == 1:
            return "Everyone"
        return f"Top {_share(size['top_share'])}" + " (the worklist)" * size["is_worklist"]

    return Table(
        "Longer and shorter lists, in the test. The shares are weighted to allow for people who "
        f"left cover early.{births}",
        [
            Column("List", length),
            Column("Had the outcome", "precision", percent),
            Column("Share of all outcomes", "caught_share", percent),
        ],
        sizes if len(sizes) > 1 else [],
    )


def _drivers(db: Published, task: str) -> Chart:
    title = "What it leans on most"
    top = db.rows(
        "select label, sum(importance) as importance from ml.feature_importance where task = ? "
        f"group by label order by importance desc, label limit {DRIVERS}",
        task,
    )
    if not top:
        return charts.absent(title, "The model found nothing that tells people apart.")
    return charts.bars(
        title,
        "These go with the outcome, and need not cause it.",
        Axis("Share of the model's weight", percent),
        column(top, "label"),
        [Series("Weight", column(top, "importance"))],
    )


def _flag(db: Published, task: str, target: Target, measured: dict[str, Row], scored: Row) -> str:
    worklist = "The worklist is who to contact: those of highest risk who are still covered."
    if target.is_at_discharge:
        worklist = (
            "The worklist is who to contact: the discharges of highest risk whose 30 days are "
            "still running, so it is short."
        )
    flagged = part_of(scored["flagged"], scored["scored"])
    if scored.get("is_telling"):
        is_shown = can_split(scored["flagged"], scored["scored"])
        flagged = f"{scored['flagged'] / scored['scored']:.0%} of" if is_shown else "some"
    flagged += f" {target.cases} are flagged"
    threshold = db.row("select threshold from ml.models where task = ?", task)["threshold"]
    if threshold is None:
        return f"{worklist} “Flagged” means within the capacity that the settings give: {flagged}."
    flag = (
        f"“Flagged” is wider: it means a risk of {threshold:.1%} or more, a line set low so as to "
        f"miss very few. It is for ruling people out, and {flagged}."
    )
    if missed := measured.get("missed_share"):
        events = measured["events"]["value"]
        if can_split(round(missed["value"] * events), events):
            flag += (
                f" In the test, {missed['value']:.1%} of those with the outcome were not flagged."
            )
    return f"{worklist} {flag}"
