"""What stays cost, why, and which bills and hospitals are out of line."""

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Details, Figures, Heading, Summary, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.checks import model_checks
from wardhouse.display.counts import SMALLEST_COUNT, can_split, count, is_small
from wardhouse.display.formats import label, listed, money, money_change, percent, ratio, words
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table, total_of
from wardhouse.rows import Row
from wardhouse.tasks.stay_cost import comparison_report as comparison

MOST_ROWS = 10
# A hospital must be this far over, and beyond chance, to be named on the first screen.
NOTABLY_OVER = 1.1
Z_95 = 1.959964


def summary(db: Published, task: Row) -> Summary:
    flags, alerts = _flags(db), []
    line = f"{count(flags['stays'])} stays checked; no bill is out of line beyond chance"
    if bills := flags["beyond_chance"]:
        excess = "" if is_small(bills) else f", by {db.money(flags['excess_amount'])} in all"
        found = f"{count(bills)} bills are higher than chance explains{excess}"
        line = f"of {count(flags['stays'])} stays, {found}"
        alerts.append(f"{found}.")
    over = [
        f"{row['name']} ({row['ratio'] - 1:.0%} over)"
        for row in comparison.shown_hospitals(db)
        if row["verdict"] == "above" and row["ratio"] >= NOTABLY_OVER
    ]
    if over:
        who = f"Hospitals {listed(over, 3)} cost more than their"
        if len(over) == 1:
            who = f"Hospital {over[0]} costs more than its"
        alerts.insert(0, f"{who} patients' illnesses explain.")
    return Summary(line, alerts)


def section(db: Published, task: Row) -> list[Block]:
    flags = _flags(db)
    if not flags["stays"]:
        return [Text(task["message"])]
    return [
        Text(
            "Each hospital stay's bill is set against what a stay like it usually costs. A high "
            "bill or hospital asks for a look; it does not show an error."
        ),
        _headlines(db, flags),
        Charts([comparison.hospital_chart(db), _drivers(db)]),
        Heading("Hospitals"),
        comparison.hospitals(db),
        Heading("Diseases"),
        comparison.diseases(db),
        Heading("Bills that are out of line"),
        *_outliers(db, flags),
        Heading("From year to year"),
        _changes(db),
        Details("Hospitals within each disease", [comparison.hospitals_by_disease(db)]),
        Details("What one stay costs, and its kinds", [_benchmarks(db), _clusters(db)]),
        Details("Accuracy, and how it was tested", _accuracy(db, task, flags)),
    ]


def _flags(db: Published) -> Row:
    found = db.row("from ml.cost_flags") if db.has("ml.cost_flags") else {}
    totals = db.row("select count(*) as stays, sum(actual_cost) as cost from scores.stay_costs")
    return {"beyond_chance": 0} | found | totals


def _headlines(db: Published, flags: Row) -> Figures:
    stays = comparison.all_stays(db)["stays"]
    figures = [(count(stays), "stays")]
    if can_split(flags["stays"], stays):
        billed = f"of the {count(flags['stays'])} with a bill" if flags["stays"] < stays else "stay"
        figures.append((db.money(flags["cost"] / flags["stays"]), f"for each {billed}, on average"))
    figures.append((count(flags["beyond_chance"]), "bills are higher than chance explains"))
    if flags["beyond_chance"] >= SMALLEST_COUNT:
        figures.append((db.money(flags["excess_amount"]), "over the expected, on those bills"))
    return Figures(figures)


def _drivers(db: Published) -> Chart:
    title = "What drives the cost"
    top = db.rows(
        "from ml.cost_drivers where disease_group = '(all)' and kind = 'factor' "
        f"and mean_effect > 0 order by mean_effect desc, name limit {MOST_ROWS}"
    )
    if not top:
        return charts.absent(title, "There are too few stays to tell, or nothing moves their cost.")
    return charts.bars(
        title,
        "How far each factor moves a stay's expected cost, up or down, on average.",
        Axis("Effect on cost", money),
        [words(name) for name in column(top, "name")],
        [Series("Effect", column(top, "mean_effect"))],
    )


def _outliers(db: Published, flags: Row) -> list[Block]:
    if not flags["beyond_chance"]:
        return [Text("No bill stands out from chance, so no excess is stated.")]
    # Those beyond chance are the flagged bills with the lowest q-values.
    rows = db.rows(
        """
        select coalesce(outlier_category, 'whole bill') as category, count(*) as stays,
            sum(excess_amount) as excess
        from (from scores.stay_costs where is_outlier order by q_value limit ?)
        group by all
        order by stays desc, category
        """,
        flags["beyond_chance"],
    )
    columns = [
        Column("Category", lambda row: label(row["category"])),
        Column("Stays", "stays", count),
        Column("Over the expected", "excess", money),
    ]
    sentence = "Bills that are higher than chance explains, by the category that is furthest over."
    return [Table(sentence, columns, rows, total=total_of(rows, "stays", "excess", category="All"))]


def _changes(db: Published) -> Table:
    years = db.rows(
        "from ml.cost_changes where disease_group = '(all)' "
        f"and least(stays, earlier_stays) >= {SMALLEST_COUNT} order by year desc limit {MOST_ROWS}"
    )[::-1]
    for year in years:
        margin = Z_95 * float(year["change_standard_error"])
        year |= {"low": float(year["change"]) - margin, "high": float(year["change"]) + margin}
        year["reading"] = (
            "rose" if year["low"] > 0 else "fell" if year["high"] < 0 else "may be chance"
        )
    return Table(
        "Why the mean cost of a stay changed from the year before. A change whose 95% range "
        "holds 0 may be chance.",
        [
            Column("Year", "year"),
            Column("Mean cost", "mean_cost", money),
            Column("Change", "change", money_change, between=("low", "high")),
            Column("Reading", "reading"),
            Column("From case mix", "case_mix_effect", money_change),
            Column("From length and complications", "stay_effect", money_change),
            Column("From price", "price_effect", money_change),
        ],
        years,
        empty="It takes two years, each with 11 stays or more, to show a change.",
    )


def _benchmarks(db: Published) -> Table:
    return Table(
        "The diseases that cost most in all, and what one stay costs.",
        [
            Column("Disease", "disease_group_name"),
            Column("Mean", "mean_cost", money),
            Column("Lower quartile", "cost_p25", money),
            Column("Median", "cost_p50", money),
            Column("Upper quartile", "cost_p75", money),
            Column("Mean nights", "mean_length_of_stay", "{:.1f}".format),
        ],
        db.rows(f"""
            from marts.cost_benchmarks
            where disease_group <> '(all)' and period = '(all)' and facility_id = '(all)'
                and population = 'all' and stays >= {SMALLEST_COUNT}
            order by mean_cost * stays desc, disease_group
            limit {MOST_ROWS}
        """),
    )


def _clusters(db: Published) -> Table:
    return Table(
        "The kinds of stay within the commonest diseases, found by fuzzy clustering.",
        [
            Column("Disease", "disease_name"),
            Column("Kind of stay", "profile", is_verdict=True),
            Column("Stays", "stays", count),
            Column("Median cost", "median_cost", money),
        ],
        db.rows("""
            with commonest as (
                select disease from ml.cost_clusters
                group by disease order by sum(stays) desc, disease limit 3
            )
            from ml.cost_clusters semi join commonest using (disease)
            order by disease, cluster
        """),
        within="disease",
        empty="No disease has enough stays to be divided into kinds.",
    )


def _accuracy(db: Published, task: Row, flags: Row) -> list[Block]:
    rows = db.rows("from ml.metrics where task = ? and model = ?", task["task"], task["model"])
    value = {row["metric"]: row["value"] for row in rows}
    sentences = [task["message"]]
    if "r2_log" in value:
        sentences.append(
            f"On stays that it had not seen, R² of log cost was {ratio(value['r2_log'])}, and "
            f"{percent(value['coverage'])} of bills fell within their 90% range."
        )
    if flags.get("padding_found_50") is not None:
        is_shown = can_split(flags["beyond_chance"], flags["flagged"])
        sentences.append(
            "A bill is flagged when it is unusually high for its stay, which some are by chance"
            + (f"; {count(flags['flagged'])} were flagged in all. " if is_shown else ". ")
            + f"One that is padded throughout is flagged half of the time at "
            f"{flags['padding_found_50']:+,.0%}, and four times in five at "
            f"{flags['padding_found_80']:+,.0%}."
        )
    return [Text(" ".join(sentences)), *model_checks(db, task["task"])]
