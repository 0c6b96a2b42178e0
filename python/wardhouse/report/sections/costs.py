"""What members cost for each month of cover, on what, and why that is moving."""

from dataclasses import replace

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Details, Figures, Heading, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import SMALLEST_COUNT, count
from wardhouse.display.formats import (
    cents,
    cents_change,
    label,
    money,
    month,
    number,
    percent_change,
    whole,
)
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.report.contents import Contents
from wardhouse.report.headlines import SHIFTED, lag_sentence, monthly_costs
from wardhouse.rows import Row

ALL = "(all)"
MOST_MONTHS = 60
MOST_GROUPS = 30

SERVICES = {"acute": "Acute hospital stays", "no visit": "Bills with no visit"}
PER_MEMBER = "Per member a month"
TREND = Column("Trend", "trend", percent_change)
EFFECTS = [
    Column(heading, f"{name}_effect", cents_change)
    for heading, name in [("From mix", "mix"), ("From use", "use"), ("From price", "price")]
]
WITH_TREND = """
    select costs.*, trend, change, mix_effect, use_effect, price_effect
    from bi.cost_and_use as costs
    left join bi.cost_trend using (year, dimension, value, service_category)
"""


def costs(contents: Contents) -> list[Block]:
    db, cost = contents.db, contents.cost
    if not cost or contents.cover.has_shifted_dates:
        return [Text(why_no_cost(contents))]
    purpose = "Bills and prescriptions for covered care, divided by the months of cover."
    if db.period["is_cover_inferred"]:
        purpose += " The input has no cover, so everyone in it counts as a member throughout."
    period = f"{month(cost.first_month)} to {month(cost.last_month)}"
    figures = [(cost.amount(db), f"per member a month, {period}")]
    if cost.trend is not None:
        figures.append((percent_change(cost.trend), "on the same months a year earlier"))
    blocks: list[Block] = [
        Text(f"{purpose} {lag_sentence(db)}"),
        Figures([*figures, *_unpaid(db)]),
    ]
    query = f"{WITH_TREND} where dimension = '{ALL}' and service_category = '{ALL}' order by year"
    if not (db.has("bi.cost_and_use") and (years := db.rows(query))):
        return [*blocks, Charts([monthly_chart(contents)])]
    latest = years[-1]
    services = _services(db, latest)
    return [
        *blocks,
        Charts([monthly_chart(contents), _service_chart(services, latest)]),
        Heading("From year to year"),
        _years(years),
        Heading(f"By service, in {_year(latest)}"),
        services,
        *_groups(db, latest),
        Details("Months whose claims are still coming in", _incomplete(db)),
    ]


def why_no_cost(contents: Contents) -> str:
    if contents.cover.has_shifted_dates:
        return SHIFTED
    if any(table["amount_kept"] for table in contents.reconciliation):
        return "The last year has too few members to show their cost."
    return "The input has no charges and no prices."


def monthly_chart(contents: Contents) -> Chart:
    title = "Cost per member, month by month"
    if not contents.cost or contents.cover.has_shifted_dates:
        return charts.absent(title, why_no_cost(contents))
    months = monthly_costs(contents.db)

    def each(row: Row, key: str) -> float | None:
        is_shown = row.get(key) is not None and (row["member_months"] or 0) >= SMALLEST_COUNT
        return float(row[key]) / row["member_months"] if is_shown else None

    complete = [row for row in months if row["is_in_period"]]
    rates = [each(row, "cost") for row in complete]
    years = [complete[max(end - 12, 0) : end] for end in range(1, len(complete) + 1)]
    averages = [
        each({key: sum(m[key] or 0 for m in year) for key in ("cost", "member_months")}, "cost")
        if len(year) == 12 and None not in rates[place - 11 : place + 1]
        else None
        for place, year in enumerate(years)
    ]
    series = [Series("The month", rates[-MOST_MONTHS:])]
    if sum(average is not None for average in averages) > 1:
        series = [
            replace(series[0], style="faint"),
            Series("Average of 12 months", averages[-MOST_MONTHS:]),
        ]
    return charts.lines(
        title,
        "Bills and prescriptions, for complete months only.",
        Axis("Month", month),
        Axis(PER_MEMBER, money if contents.cost.per_member_month >= 100 else cents),
        column(complete, "month_start")[-MOST_MONTHS:],
        series,
    )


def _unpaid(db: Published) -> list[tuple[str, str]]:
    lag = db.row("from quality.claims_lag") if db.has("quality.claims_lag") else {}
    if not lag.get("unpaid_cost"):
        return []
    said = "of bills are still to come for care already given"
    if lag["unpaid_low"] is not None:
        said += f" ({money(lag['unpaid_low'])} to {money(lag['unpaid_high'])})"
    return [(db.money(lag["unpaid_cost"]), said)]


def _incomplete(db: Published) -> list[Block]:
    months = [
        row
        for row in monthly_costs(db)
        if not row["is_in_period"] and (row["member_months"] or 0) >= SMALLEST_COUNT
    ]
    ends = "estimated_cost_low", "estimated_cost_high"
    columns = [
        Column("Month", lambda row: month(row["month_start"])),
        Column("Charges so far", "total_cost", money),
        Column("Expected in the end", "estimated_cost", money, between=ends),
    ]
    sentence = "They enter no rate or trend. What they will come to is told only by paid dates."
    return [Table(sentence, columns, months, is_ledger=True)] * bool(months)


def _year(row: Row) -> str:
    return str(row["year"]) + f" ({row['months']} months)" * (row["months"] < 12)


def _years(years: list[Row]) -> Table:
    total = {"name": "All years", "cost": sum(year["cost"] or 0 for year in years)}
    return Table(
        "Each year against the same months of the one before. The change per member a month is "
        "split into the mix of ages and sexes, how much care they used, and its price.",
        [
            Column("Year", "name"),
            Column("", "members", count),
            Column("Member months", "member_months", whole),
            Column("Cost", "cost", money),
            Column(PER_MEMBER, "cost_per_member_month", cents),
            TREND,
            *EFFECTS,
        ],
        [year | {"name": _year(year)} for year in years],
        total=total if len(years) > 1 else None,
    )


def _service(row: Row) -> str:
    return SERVICES.get(row["service_category"]) or label(row["service_category"])


def _services(db: Published, everything: Row) -> Table:
    rows = db.rows(
        f"{WITH_TREND} where dimension = '{ALL}' and service_category <> '{ALL}' and year = ? "
        "and (cost <> 0 or units > 0) order by cost desc, service_category",
        everything["year"],
    )
    return Table(
        "Use is visits, stays or prescriptions for each 1,000 members in a year.",
        [
            Column("Service", _service),
            Column("", "users", count),
            Column("Cost", "cost", money),
            Column(PER_MEMBER, "cost_per_member_month", cents),
            Column("Use", "use_per_1000", number),
            Column("Each", "cost_per_unit", money),
            TREND,
            *EFFECTS,
        ],
        rows,
        # One person uses several services, so the total says nothing of the rows' users.
        total=everything | {"service_category": "All", "users": sum(column(rows, "users"))},
    )


def _service_chart(services: Table, year: Row) -> Chart:
    title = f"Where it went in {_year(year)}"
    rows = [row for row in services.open_rows if row["cost_per_member_month"]][:10]
    if not rows:
        return charts.absent(title, "No service had enough users to show.")
    return charts.bars(
        title,
        "The costliest kinds of service.",
        Axis(PER_MEMBER, cents),
        [_service(row) for row in rows],
        [Series(PER_MEMBER, column(rows, "cost_per_member_month"))],
    )


def _groups(db: Published, everyone: Row) -> list[Block]:
    """Groups of few are not named, and the total stands for them."""
    rows = db.rows(
        f"{WITH_TREND} where dimension <> '{ALL}' and service_category = '{ALL}' and year = ? "
        "order by dimension, cost desc, value",
        everyone["year"],
    )
    blocks: list[Block] = []
    for dimension in sorted(
        set(column(rows, "dimension")), key=lambda name: (name != "plan", name)
    ):
        own = [row for row in rows if row["dimension"] == dimension]
        named = [row for row in own if row["members"] >= SMALLEST_COUNT][:MOST_GROUPS]
        table = Table(
            "Groups differ in who is in them, so a higher cost need not mean dearer care."
            + " Smaller groups are in the total only." * (len(named) < len(own)),
            [
                Column(label(dimension), "value"),
                Column("", "members", count),
                Column("Member months", "member_months", whole),
                Column("Cost", "cost", money),
                Column(PER_MEMBER, "cost_per_member_month", cents),
                TREND,
            ],
            named,
            total=everyone | {"value": "All", "members": sum(column(own, "members"))},
            empty="Every group has fewer than 11 members.",
        )
        title = f"By {label(dimension).lower()}, in {_year(everyone)}"
        if len(own) > 1:
            blocks += [Details(title, [table])] if blocks else [Heading(title), table]
    return blocks or [
        Text("The input has no plans, and the settings no other dimensions, to cut by.")
    ]
