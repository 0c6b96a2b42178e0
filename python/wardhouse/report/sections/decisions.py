"""Whether acting on the scores pays."""

from collections.abc import Iterator

from matplotlib.axes import Axes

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
    number,
    percent,
)
from wardhouse.display.counts import SMALLEST_COUNT, count, is_small
from wardhouse.display.published import Published, column


def decisions(db: Published, programmes: list[Row]) -> Iterator[Section]:
    outcome = programmes[0]["outcome"] if programmes else "admission"
    drawn = list(_decision_curve(db, outcome))
    if not programmes:
        if drawn:
            hint = "To learn whom a programme should enrol, describe it in the settings."
            yield Section("Decisions", [Text(hint), Charts(drawn)])
        return
    (programme,) = programmes
    blocks: list[Block] = [Text("{programme}: {message}".format(**programme))]
    if programme["status"] == "skipped" or is_small(programme["enrolled"]):
        yield Section("Decisions", [*blocks, Charts(drawn)])
        return
    inputs = db.rows(
        "from scores.programme_sensitivity "
        "order by abs(net_benefit_at_high - net_benefit_at_low) desc, assumption"
    )
    drawn = [*_sensitivity(inputs), *drawn] if programme["enrolled"] else drawn
    yield Section("Decisions", [*blocks, _headlines(programme), Charts(drawn), _inputs(inputs)])


def _headlines(programme: Row) -> Figures:
    low, high = (money(programme[f"net_benefit_{end}"]) for end in ("low", "high"))
    figures = [
        (count(programme["enrolled"]), f"to enrol, of {count(programme['patients'])}"),
        (percent(programme["effect"]), "of events prevented: your assumption"),
        (money(programme["total_cost"]), "to run it"),
        (money(programme["net_benefit"]), f"net benefit (95%: {low} to {high})"),
    ]
    if programme["probability_pays"] is not None:
        figures.append((f"{programme['probability_pays']:.0%}", "chance that it pays"))
    return Figures(figures)


def _sensitivity(inputs: list[Row]) -> Iterator[Chart]:
    if inputs:
        yield charts.bars(
            "The net benefit if one input were at the low or the high end of its range.",
            "Net benefit",
            [name.replace("_", " ") for name in column(inputs, "assumption")],
            {f"if {end}": column(inputs, f"net_benefit_at_{end}") for end in ("low", "high")},
        )


def _inputs(inputs: list[Row]) -> Table:
    return Table(
        "What the figures rest on, and the value at which the programme would only break even.",
        [
            Column("Input", lambda row: row["assumption"].replace("_", " ")),
            Column("From", "source"),
            Column("Value", "value", number),
            Column("Low", "low", number),
            Column("High", "high", number),
            Column("Breaks even at", "break_even", number),
        ],
        inputs,
    )


def _decision_curve(db: Published, outcome: str) -> Iterator[Chart]:
    points = db.rows(
        f"""
        select curves.*
        from ml.decision_curves as curves
        inner join ml.capacity using (task)
        where task = ? and top_share = 1
            and least(flagged_share * patients, events_caught) >= {SMALLEST_COUNT}
        order by threshold
        """,
        outcome,
    )

    def draw(axes: Axes) -> None:
        thresholds, benefit = column(points, "threshold"), column(points, "net_benefit")
        axes.plot(thresholds, benefit, label="by the model")
        axes.plot(thresholds, column(points, "net_benefit_of_all"), label="everyone")
        axes.axhline(0, color=charts.GREY, linewidth=1, label="nobody")
        top = max(*benefit, 0.001)
        axes.set_ylim(-0.15 * top, 1.1 * top)
        axes.xaxis.set_major_formatter(charts.as_percent)

    if len(points) > 1:
        yield charts.chart(
            f"For {outcome.replace('_', ' ')}, the highest line is the best way to act.",
            "Risk at which acting is worth it",
            "Net outcomes caught a patient",
            draw,
        )
