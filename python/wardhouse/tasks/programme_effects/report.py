"""Whether each programme worked, and whether to believe it."""

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Details, Heading, Items, Summary, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import count, is_small, part_of, without_small_counts
from wardhouse.display.formats import (
    Format,
    interval,
    label,
    money,
    money_change,
    percent_change,
    ratio,
    whole,
)
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.rows import Row

OUTCOMES = {"cost": "Cost", "admission": "Admissions", "emergency": "Emergency visits"}
MOST_FEATURES = 10
TRIAL = "Those compared were held out at random, so what was never recorded cannot mislead."


def summary(db: Published, task: Row) -> Summary:
    programmes = _programmes(db)
    if not programmes:
        return Summary(task["message"])
    name, effects = next(iter(programmes.items()))
    estimated = [effect for effect in effects if effect["status"] == "estimated"]
    found = _finding(db, estimated[0]) if estimated else "no estimate; the report says why"
    return Summary(found if len(programmes) == 1 else f"of {len(programmes)}, {name}: {found}")


def _finding(db: Published, effect: Row) -> str:
    what = OUTCOMES[effect["outcome"]].lower()
    if effect["low"] <= 0 <= effect["high"]:
        return f"no clear change in {what}"
    size, (low, high) = abs(effect["estimate"]), sorted(abs(effect[end]) for end in ("low", "high"))
    amount = interval(ratio, size, low, high)
    if effect["outcome"] == "cost":
        amount = f"{db.money(size)} ({money(low)} to {money(high)})"
    return (
        f"{what} {'fell' if effect['estimate'] < 0 else 'rose'} by {amount} a year for each person"
    )


def section(db: Published, task: Row) -> list[Block]:
    blocks: list[Block] = [
        Text(
            "Each enrolled person is compared, over the 12 months from their start, with people "
            "like them who were not yet enrolled. That allows for what was recorded, and cannot "
            "allow for what never was, such as the will to take part."
        )
    ]
    for name, effects in _programmes(db).items():
        findings = [
            (_title(db, row["outcome"]), without_small_counts(row["message"])) for row in effects
        ]
        estimated = [row for row in effects if row["status"] == "estimated"]
        blocks += [
            Heading(label(name)),
            *[Text(TRIAL)] * (effects[0]["design"] == "trial"),
            Items(findings),
            _effects(db, estimated),
            Charts([_course(db, row) for row in effects[:2]]),
            Details("Can it be believed?", [_checks(db, effects), *_comparison(db, name)]),
        ]
    return blocks


def _programmes(db: Published) -> dict[str, list[Row]]:
    """The largest first, each with its outcomes."""
    found: dict[str, list[Row]] = {}
    for row in db.rows(
        "from ml.programme_effects order by max(enrolled) over (partition by programme) desc, "
        "programme, list_position(?, outcome)",
        list(OUTCOMES),
    ):
        found.setdefault(row["programme"], []).append(row)
    return found


def _title(db: Published, outcome: str) -> str:
    return OUTCOMES[outcome] + f" ({db.currency})" * (outcome == "cost" and bool(db.currency))


def _in_units(db: Published, effect: Row, *keys: str) -> Row:
    """Money for each person, but visits for each 100, so that both are whole numbers."""
    is_cost = effect["outcome"] == "cost"
    unit = ", ".join(filter(None, [db.currency, "each"])) if is_cost else "per 100 people"
    scaled = {k: effect[k] * (1 if is_cost else 100) for k in keys if effect[k] is not None}
    return effect | scaled | {"name": f"{OUTCOMES[effect['outcome']]} ({unit})"}


def _events(effect: Row, mean: float | None) -> int:
    """The count of stays or visits that a mean of the enrolled gives away."""
    return 0 if effect["outcome"] == "cost" else round((mean or 0) * effect["enrolled"])


def _change(value: float) -> str:
    """As `money_change`, in a column that is not all money."""
    return money_change(value)


def _effects(db: Published, effects: list[Row]) -> Table:
    keys = ("estimate", "low", "high", "mean_after", "mean_without", "naive_change")
    return Table(
        "The year after the start. Before and after, in the last column, misleads: people are "
        "enrolled at their worst, and most would improve anyway.",
        [
            Column("Outcome", "name"),
            Column("", lambda row: _events(row, row["mean_after"] / 100), count),
            Column("With it", "mean_after", whole),
            Column("Estimated without it", "mean_without", whole),
            Column("Effect", "estimate", _change, between=("low", "high")),
            Column("As a share", "relative_change", percent_change),
            Column("Before and after", "naive_change", _change),
        ],
        [_in_units(db, effect, *keys) for effect in effects],
        overlap=True,
    )


def _course(db: Published, effect: Row) -> Chart:
    programme, outcome = effect["programme"], effect["outcome"]
    title = f"{OUTCOMES[outcome]}, before and after"
    quarters = db.rows(
        "from ml.programme_course where programme = ? and outcome = ? order by quarter",
        programme,
        outcome,
    )
    if not quarters:
        return charts.absent(title, "Too few enrolled people have a whole year of follow-up.")
    for quarter in quarters:
        if is_small(_events(effect, quarter["enrolled_mean"])):
            quarter["enrolled_mean"] = None
    show: Format = money if outcome == "cost" else "{:.1f}".format
    scale, each = (1, "Per person") if outcome == "cost" else (100, "Per 100 people")
    return charts.lines(
        title,
        "In each quarter. The lines should run together before the start.",
        Axis("Quarters from the start", str, (-4, 4)),
        Axis(each, show),
        column(quarters, "quarter"),
        [
            Series(name, [mean and scale * mean for mean in column(quarters, key)])
            for name, key in [("Enrolled", "enrolled_mean"), ("People like them", "compared_mean")]
        ],
        mark=(0, "Start"),
    )


def _checks(db: Published, effects: list[Row]) -> Table:
    ends = ("year_before_low", "year_before_high")
    enrolments = db.row(
        "select coalesce(sum(enrolments), 0) as n from ml.programme_attrition where programme = ?",
        effects[0]["programme"],
    )["n"]
    return Table(
        "The same estimate for the year before the start should be about 0. That shows that the "
        "groups were made alike, and is no evidence against an unrecorded cause. The E-value is "
        "how strongly something unrecorded would have to go with both enrolment and the outcome, "
        "as a risk ratio, to explain the effect away.",
        [
            Column("Outcome", "name"),
            Column("", "enrolled", count),
            Column("Enrolled", lambda row: part_of(row["enrolled"], enrolments), format),
            Column("Compared with", "compared", count),
            Column("Year before", "year_before", _change, between=ends),
            Column("E-value", "e_value", ratio),
            Column("E-value of the range", "e_value_interval", ratio),
        ],
        [_in_units(db, effect, "year_before", *ends) for effect in effects],
        overlap=True,
    )


def _comparison(db: Published, programme: str) -> list[Block]:
    features = db.rows(
        f"""
        with labels as (
            select family, name, min(label) as label from ml.feature_importance group by all
        )
        select *, max(abs(difference_after)) over () as largest
        from ml.programme_balance
        left join labels using (family, name)
        where programme = ?
        order by abs(difference_before) desc nulls last, family, name
        limit {MOST_FEATURES}
        """,
        programme,
    )
    largest = features[0]["largest"] if features else None
    balance = Table(
        "Where the groups differed most, in standard deviations. After weighting, under 0.1 is "
        "good, and far more withholds the estimate."
        + ("" if largest is None else f" The largest of all is {largest:.2f}."),
        [
            Column("Feature", lambda row: label(row["label"] or row["name"])),
            Column("Before weighting", "difference_before", ratio),
            Column("After", "difference_after", ratio),
        ],
        features,
    )
    # Without those analysed, whom a small count left out would otherwise hide.
    attrition = Table(
        "Enrolments that were left out.",
        [
            Column("Reason", lambda row: label(row["reason"])),
            Column("Enrolments", "enrolments", count),
        ],
        db.rows(
            "from ml.programme_attrition where programme = ? and reason <> 'analysed' "
            "order by enrolments desc, reason",
            programme,
        ),
        empty="No enrolment was left out.",
    )
    return [balance, attrition]
