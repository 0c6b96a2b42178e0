"""Whether acting on the scores pays, and at what size."""

from wardhouse.display import charts
from wardhouse.display.blocks import Block, Charts, Details, Figures, Items, Text
from wardhouse.display.charts import Axis, Chart, Series
from wardhouse.display.counts import SMALLEST_COUNT, count, is_small
from wardhouse.display.formats import label, money, number, percent, whole, words
from wardhouse.display.published import Published, column
from wardhouse.display.tables import Column, Table
from wardhouse.rows import Row
from wardhouse.tasks.risk.description import Target

RANGE = ("net_benefit_low", "net_benefit_high")


def programme_line(db: Published, programme: Row) -> str:
    if programme["status"] == "skipped":
        return f"skipped. {programme['message']}"
    if not programme["enrolled"]:
        return "it is not expected to pay for anyone, or the budget covers nobody"
    low, high = (money(programme[end]) for end in RANGE)
    basis = "measured" if _is_measured(programme) else "assumed"
    return (
        f"enrolling {programme['enrolled']:,} should net {db.money(programme['net_benefit'])} "
        f"({low} to {high}), at the {basis} {programme['effect']:.0%} effect"
    )


def decisions(db: Published, programmes: list[Row]) -> list[Block]:
    programme = next(iter(programmes), {})
    curve = _decision_curve(db, programme.get("outcome", "admission"))
    if not programme:
        hint = (
            "The settings describe no programme. Given its cost and its effect, this section says "
            "how many to enrol and what that would save."
        )
        return [Text(hint), Details("When acting on the risks is worth it", [Charts([curve])])]
    caveat = Items([("", programme["message"])], needs_attention=True)
    if programme["status"] == "skipped":
        return [Text(f"{label(programme['programme'])} could not be valued."), caveat]
    inputs = db.rows(
        "from scores.programme_sensitivity "
        "order by abs(net_benefit_at_high - net_benefit_at_low) desc, assumption"
    )
    sizes = []
    if db.has("scores.programme_sizes"):
        sizes = db.rows(
            f"from scores.programme_sizes where enrolled >= {SMALLEST_COUNT} order by 1"
        )
    target = Target.of(db, programme["outcome"])
    blocks: list[Block] = [Text(_why_this_size(db, programme, target)), caveat]
    if programme["enrolled"] >= SMALLEST_COUNT:
        blocks.append(_headlines(db, programme, target))
    return [
        *blocks,
        Charts([_size_chart(sizes, programme), _sensitivity(inputs, programme)]),
        _sizes(sizes),
        Details(
            "What the figures rest on",
            [_inputs(inputs), *_worth_of_knowing(db, programme), Charts([curve])],
        ),
    ]


def _is_measured(programme: Row) -> bool:
    return programme.get("effect_source", "your assumption") != "your assumption"


def _why_this_size(db: Published, programme: Row, target: Target) -> str:
    enrolled, each = programme["enrolled"], db.money(programme["cost_per_patient"])
    best = db.row(
        "select count(*) as n from scores.patient_decisions where expected_net_benefit > 0"
    )["n"]
    opening = (
        f"{label(programme['programme'])} aims to prevent {target.event} within {target.horizon}, "
        f"at {each} for each person. Places go first to those with the most to gain."
    )
    if best > enrolled and programme["budget"] is not None:
        return (
            f"{opening} The budget of {db.money(programme['budget'])} pays for {count(enrolled)}, "
            f"though it would pay to enrol {count(best)}."
        )
    if not enrolled:
        return f"{opening} Nobody is expected to save that much, or the budget covers nobody."
    return f"{opening} It stops at {count(enrolled)}, since the next would save less than that."


def _headlines(db: Published, programme: Row, target: Target) -> Figures:
    low, high = (money(programme[end]) for end in RANGE)
    basis = "measured" if _is_measured(programme) else "assumed"
    spared = (
        f"fewer of them should have {target.event}: the {basis} {programme['effect']:.0%} of "
        f"the {whole(programme['expected_events'])} who would"
    )
    return Figures(
        [
            (
                count(programme["enrolled"]),
                f"to enrol, at {db.money(programme['total_cost'])} in all",
            ),
            (whole(programme["events_prevented"]), spared),
            (db.money(programme["net_benefit"]), f"saved after its cost ({low} to {high})"),
            (_chance(programme["probability_pays"]), "chance that it pays"),
        ]
    )


def _chance(value: float) -> str:
    return "Over 99%" if value > 0.99 else f"{value:.0%}"


def _size_chart(sizes: list[Row], programme: Row) -> Chart:
    title = "Net benefit at each size"
    if len(sizes) < 2:
        return charts.absent(title, "Too few people are scored to compare sizes.")
    is_marked = programme["enrolled"] >= SMALLEST_COUNT
    return charts.lines(
        title,
        "With 95% ranges. Past the peak, each further place costs more than it saves.",
        Axis("People enrolled", whole),
        Axis("Net benefit", money),
        column(sizes, "enrolled"),
        [Series.with_ranges("Net benefit", sizes, "net_benefit", *RANGE)],
        mark=(programme["enrolled"], "Chosen") if is_marked else None,
    )


def _sizes(sizes: list[Row]) -> Table:
    def note(size: Row) -> str:
        return "chosen" if size["is_chosen"] else "best with no budget" if size["is_best"] else ""

    return Table(
        "The programme at other sizes. These are forecasts, not counts of people.",
        [
            Column("Enrolled", "enrolled", whole),
            Column("Cost", "total_cost", money),
            Column("Outcomes prevented", "events_prevented", whole),
            Column("Net benefit", "net_benefit", money, between=RANGE),
            Column("Note", note),
        ],
        sizes,
    )


def _sensitivity(inputs: list[Row], programme: Row) -> Chart:
    title = "What could change it"
    if not (inputs and programme["enrolled"]) or is_small(programme["enrolled"]):
        return charts.absent(title, "Too few people are enrolled for it to matter.")
    ends = [(row["net_benefit_at_low"], row["net_benefit_at_high"]) for row in inputs]
    lows, highs = [min(pair) for pair in ends], [max(pair) for pair in ends]
    return charts.intervals(
        title,
        "The net benefit as each input goes from one end of its range to the other.",
        Axis("Net benefit", money),
        [label(name) for name in column(inputs, "assumption")],
        Series("Net benefit", [programme["net_benefit"]] * len(ends), lows, highs),
        reference=0,
    )


def _inputs(inputs: list[Row]) -> Table:
    return Table(
        "Each input, and the value at which the programme would only break even. The risk level "
        "is how often the scored risks came true in the test. An input given as one number is "
        "moved by a quarter each way.",
        [
            Column("Input", lambda row: label(row["assumption"])),
            Column("From", "source"),
            Column("Value", "value", number, between=("low", "high")),
            Column("Breaks even at", "break_even", number),
        ],
        inputs,
    )


def _worth_of_knowing(db: Published, programme: Row) -> list[Block]:
    worth = {
        "value_of_information": "Knowing every input for certain before choosing",
        "value_of_trial": "A trial of the effect",
    }
    sentences = [
        f"{what} would be worth {db.money(programme[key])}."
        for key, what in worth.items()
        if programme.get(key) is not None
    ]
    return [Text(" ".join(sentences))]


def _decision_curve(db: Published, outcome: str) -> Chart:
    title = f"Decision curve for {words(outcome)}"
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
    if len(points) < 2:
        return charts.absent(title, "No model of it was tested on enough outcomes.")
    top = max(*column(points, "net_benefit"), 0.001)
    return charts.lines(
        title,
        "The highest line is the best way to act. It needs no effect or cost to be assumed.",
        Axis("Risk at which acting is worth it", percent),
        Axis("Net outcomes caught for each person", "{:.3f}".format, (-0.15 * top, None)),
        column(points, "threshold"),
        [
            Series("By the model", column(points, "net_benefit")),
            Series("On everyone", column(points, "net_benefit_of_all")),
            Series("On nobody", [0] * len(points), style="guide"),
        ],
    )
