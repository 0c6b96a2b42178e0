"""What stays cost, why, and which bills and hospitals are out of line."""

from collections.abc import Iterator

from matplotlib.axes import Axes
from matplotlib.ticker import ScalarFormatter

from wardhouse.display import charts
from wardhouse.display.blocks import (
    Block,
    Chart,
    Charts,
    Column,
    Figures,
    Row,
    Section,
    Table,
    Text,
    money,
    percent,
)
from wardhouse.display.checks import model_checks
from wardhouse.display.counts import SMALLEST_COUNT, count
from wardhouse.display.published import Published, column
from wardhouse.tasks.protocol import Summary
from wardhouse.tasks.stay_cost.scoring import FALSE_DISCOVERY_RATE

MOST_ROWS = 10
OF_ALL = "disease_group = '(all)'"


def summary(db: Published, task: Row) -> Summary:
    (counts,) = db.rows(
        "select count(*) as scored, count(*) filter (is_outlier) as flagged from scores.stay_costs"
    )
    line = "{scored:,} scored, {flagged:,} flagged".format(**counts)
    for flags in db.rows("from ml.cost_flags where flagged > 0"):
        line += (
            " (chance explains up to {flagged_by_chance:,}; {beyond_chance:,} stand out from it)"
        ).format(**flags)
    if "r2_log" in (value := _metrics(db, task)):
        line += (
            f"; on unseen data R² of log cost {value['r2_log']:.3f}, and "
            f"{value['coverage']:.1%} within their 90% interval"
        )
    return Summary(line, **counts)


def costs(db: Published, task: Row) -> Section:
    blocks: list[Block] = [
        Text(f"{task['message']} A flag asks for a look at the bill; it does not show an error."),
        _headlines(db, task),
        Charts([*_drivers(db), *_funnel(db)]),
        _benchmarks(db),
        *_chance_and_power(db),
        _flags(db),
        _clusters(db),
        _changes(db),
    ]
    return Section("Cost of stays", blocks + model_checks(db, task["task"]))


def _metrics(db: Published, task: Row) -> dict[str, float]:
    rows = db.rows("from ml.metrics where task = ? and model = ?", task["task"], task["model"])
    return {row["metric"]: row["value"] for row in rows}


def _headlines(db: Published, task: Row) -> Figures:
    value = _metrics(db, task)
    figures = [(count(task["scored"]), "stays")]
    figures += [
        (count(flags["beyond_chance"]), "bills out of line beyond chance")
        for flags in db.rows("from ml.cost_flags")
    ]
    if "r2_log" in value:
        figures += [
            (f"{value['r2_log']:.2f}", "R² of log cost, on unseen stays"),
            (percent(value["coverage"]), "fell within their 90% interval"),
        ]
    return Figures(figures)


def _drivers(db: Published) -> Iterator[Chart]:
    top = db.rows(
        f"from ml.cost_drivers where {OF_ALL} and kind = 'factor' and mean_effect > 0 "
        f"order by mean_effect desc, name limit {MOST_ROWS}"
    )
    if top:
        yield charts.bars(
            "How far each factor moves a stay's expected cost, up or down, on average.",
            "Effect on cost",
            [name.replace("_", " ") for name in column(top, "name")],
            {"effect": [float(effect) for effect in column(top, "mean_effect")]},
        )


def _funnel(db: Published) -> Iterator[Chart]:
    hospitals = db.rows(
        f"from ml.hospital_costs where {OF_ALL} and stays >= {SMALLEST_COUNT} "
        "order by stays, facility_id"
    )

    def draw(axes: Axes) -> None:
        stays = column(hospitals, "stays")
        for end, label in (("low", "99.8% limits"), ("high", None)):
            limit = column(hospitals, f"limit_998_{end}")
            axes.plot(stays, limit, color=charts.GREY, linestyle="--", linewidth=1, label=label)
        axes.plot(stays, column(hospitals, "ratio"), "o", markersize=4, label="hospital")
        if stays[-1] > 30 * stays[0]:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter(ScalarFormatter())

    if len(hospitals) > 1:
        yield charts.chart(
            "A hospital outside the dashed lines costs more or less than its patients' illnesses "
            "and chance explain; ml.hospital_costs names them.",
            "Stays",
            "Observed over expected cost",
            draw,
        )


def _benchmarks(db: Published) -> Table:
    return Table(
        "The diseases that cost most in all, and what one stay costs.",
        [
            Column("Disease", "disease_group_name"),
            Column("Stays", "stays", count),
            Column("Mean", "mean_cost", money),
            Column("Lower quartile", "cost_p25", money),
            Column("Median", "cost_p50", money),
            Column("Upper quartile", "cost_p75", money),
            Column("Mean nights", "mean_length_of_stay", "{:.1f}".format),
        ],
        db.rows(f"""
            from marts.cost_benchmarks
            where not {OF_ALL} and period = '(all)' and facility_id = '(all)'
                and population = 'all' and stays >= {SMALLEST_COUNT}
            order by mean_cost * stays desc, disease_group
            limit {MOST_ROWS}
        """),
    )


def _chance_and_power(db: Published) -> Iterator[Text]:
    for flags in db.rows("from ml.cost_flags where padding_found_50 is not null"):
        excess = (
            f"Bills that stand out from chance, with a q-value of {FALSE_DISCOVERY_RATE} or less: "
            f"{count(flags['beyond_chance'])}."
            if flags["beyond_chance"]
            else "No bill stands out from chance, so no excess is stated."
        )
        yield Text(
            f"Flagged bills: {count(flags['flagged'])}. Chance alone explains up to "
            f"{count(flags['flagged_by_chance'])}. {excess} A bill that is padded throughout is "
            f"flagged half of the time at {flags['padding_found_50']:+,.0%}, and four times in "
            f"five at {flags['padding_found_80']:+,.0%}."
        )


def _flags(db: Published) -> Table:
    return Table(
        "Bills that are out of line beyond chance, by the category that is furthest over.",
        [
            Column("Category", "category"),
            Column("Stays", "stays", count),
            Column("Over the expected", "excess", money),
        ],
        db.rows(f"""
            select
                coalesce(outlier_category, 'whole bill') as category,
                count(*) as stays,
                sum(excess_amount) as excess
            from scores.stay_costs
            where is_outlier and q_value <= {FALSE_DISCOVERY_RATE}
            group by all
            order by stays desc, category
        """),
    )


def _clusters(db: Published) -> Table:
    return Table(
        "The kinds of stay within the commonest diseases, found by fuzzy clustering.",
        [
            Column("Disease", "disease_name"),
            Column("Kind of stay", "profile"),
            Column("Stays", "stays", count),
            Column("Median cost", "median_cost", money),
        ],
        db.rows(f"""
            with commonest as (
                select disease from ml.cost_clusters
                group by disease order by sum(stays) desc, disease limit 3
            )
            from ml.cost_clusters semi join commonest using (disease)
            where stays >= {SMALLEST_COUNT}
            order by disease, cluster
        """),
    )


def _changes(db: Published) -> Table:
    signed = "{:+,.0f}".format
    return Table(
        "Why the mean cost of a stay changed from the year before.",
        [
            Column("Year", "year"),
            Column("Mean cost", "mean_cost", money),
            Column("Change", "change", signed),
            Column("From case mix", "case_mix_effect", signed),
            Column("From length and complications", "stay_effect", signed),
            Column("From price", "price_effect", signed),
            Column("Chance alone", "change_standard_error", "±{:,.0f}".format),
        ],
        db.rows(
            f"from ml.cost_changes where {OF_ALL} "
            f"and least(stays, earlier_stays) >= {SMALLEST_COUNT} "
            f"order by year desc limit {MOST_ROWS}"
        )[::-1],
    )
