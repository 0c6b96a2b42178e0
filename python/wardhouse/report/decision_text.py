"""What `wardhouse decide` prints."""

from wardhouse.display.plain_text import figure, paragraphs, span, table
from wardhouse.rows import Row


def describe_decision(result: Row) -> str:
    beliefs = _beliefs(result["beliefs"])
    opening = [result["title"], f"Best: {result['best']}", beliefs and f"Beliefs: {beliefs}"]
    return paragraphs(
        "\n".join(filter(None, opening)),
        *_options(result),
        _policy(result),
        *_information(result),
        _curves(result),
        _flips(result),
    )


def _options(result: Row) -> tuple[str, str]:
    # A problem of costs alone reads better without minus signs.
    sign, measure = (-1, "cost") if result["payoffs"] == ["cost"] else (1, "utility")
    if "qalys" in result["payoffs"]:
        measure = "net benefit"
    elif sign > 0 and result["is_risk_averse"]:
        measure = "payoff"
    is_uncertain, unit = bool(result["uncertain_inputs"]), result["unit"]
    header = ["Option", f"Expected {measure}", "Certainty equivalent", "95% interval"]
    expected = table(
        f"Options, in {unit}" if unit else "Options",
        [*header, "Chance best", "Cost", "QALYs", "Cost per QALY"],
        (
            [
                name,
                sign * option["expected_value"],
                sign * option["certainty_equivalent"] if result["is_risk_averse"] else None,
                span(*sorted(sign * option[end] for end in ("low", "high"))) * is_uncertain,
                f"{option['probability_best']:.0%}" * is_uncertain,
                option["expected_cost"] if sign > 0 else None,
                option["expected_qalys"],
                option["cost_per_qaly"],
            ]
            for name, option in result["options"].items()
        ),
    )
    spread = table(
        f"The {measure} in one case",
        ["Option", "SD", "2.5%", "25%", "Median", "75%", "97.5%"],
        (
            [name, shape["sd"], *sorted(sign * value for value in shape["quantiles"].values())]
            for name, option in result["options"].items()
            for shape in [option["distribution"]]
        ),
    )
    return expected, spread


def _policy(result: Row) -> str:
    return table(
        "Later choices",
        ["After", "Probability", "Choose", "Believing"],
        (
            [" > ".join(row["after"]), row["probability"], row["choose"], _beliefs(row["beliefs"])]
            for option in result["options"].values()
            for row in option["later_choices"]
        ),
    )


def _information(result: Row) -> tuple[str, str]:
    perfect, tests = result["perfect_information"], result["tests"]
    values = [
        ("every unknown and input", perfect["everything"]),
        *perfect["unknowns"].items(),
        *sorted(perfect["inputs"].items(), key=lambda named: -named[1]),
        *((f"the result of {name}", test["value"]) for name, test in tests.items()),
    ]
    return (
        table(
            "The value of information, were it free and harmless",
            ["Knowing", "Is worth"],
            values if len(values) > 1 else [],
        ),
        table(
            "What each test could show",
            ["Test", "Result", "Probability", "Best then", "Believing"],
            (
                [name, shown, row["probability"], row["choice"], _beliefs(row["beliefs"])]
                for name, test in tests.items()
                for shown, row in test["results"].items()
            ),
        ),
    )


def _curves(result: Row) -> str:
    return table(
        f"Against {result['comparator']}, by willingness to pay for a QALY",
        ["Willingness", "Option", "Incremental net benefit", "95% interval", "Chance best", "Best"],
        (
            [
                point["willingness_to_pay"],
                name,
                round(row["incremental_net_benefit"], 2),
                span(round(row["incremental_low"], 2), round(row["incremental_high"], 2))
                * bool(result["uncertain_inputs"]),
                f"{row['probability_best']:.0%}",
                point["best"],
            ]
            for point in result["curves"]
            for name, row in point["options"].items()
            if name != result["comparator"]
        ),
    )


def _flips(result: Row) -> str:
    def changes(row: Row) -> str:
        found = [
            f"{side} {figure(row[side]['at'])}: {row[side]['choice']}"
            for side in ("below", "above")
            if row[side]
        ]
        return "; ".join(found) or "none found"

    rows = ([row["input"], row["value"], changes(row)] for row in result["flips"])
    return table("Where the choice flips", ["Input", "Now", "Flip"], rows)


def _beliefs(beliefs: dict[str, dict[str, float]]) -> str:
    return "; ".join(
        ", ".join(f"{state} {chance:.3g}" for state, chance in states.items())
        for states in beliefs.values()
    )


def describe_experiments(result: Row) -> str:
    def place(point: dict[str, float]) -> str:
        return ", ".join(f"{name} {figure(value)}" for name, value in point.items())

    now = "Target now: {mean:.3g}, variance {variance:.3g}, 95% interval {low:.3g} to {high:.3g}"
    opening = [result["title"], now.format(**result["target"]), f"Best: {place(result['best'])}"]
    candidates = table(
        f"After {result['trials']} more trial(s)",
        ["At", "Chance of the event", "Expected variance"],
        (
            [place(row["at"]), f"{row['event_probability']:.3f}", f"{row['expected_variance']:.3g}"]
            for row in result["candidates"]
        ),
    )
    return paragraphs("\n".join(filter(None, opening)), candidates, *result["warnings"])


def describe_measurements(result: Row) -> str:
    def money(row: Row, *names: str) -> list[str]:
        return [f"{row[name]:,.2f}" for name in names]

    choice = table(
        "Each measurement, beside the others chosen",
        ["Measurement", "Price", "Saves in wrong decisions", "Chosen"],
        (
            [row["measurement"], *money(row, "price", "worth"), "yes" * row["is_chosen"]]
            for row in result["measurement_choice"]
        ),
    )
    frontier = table(
        "The frontier, for each patient",
        ["Price", "Wrong decisions", "Total", "", "Measurements"],
        (
            [
                *money(row, "price", "error_cost", "total_cost"),
                "best" * row["is_best"],
                row["measurements"],
            ]
            for row in result["measurement_frontier"]
        ),
    )
    savings = table(
        "The saving for each patient, on patients that the search had not seen",
        ["Against", "Saving", "95% interval"],
        (
            [row["against"], saving, f"{low} to {high}"]
            for row in result["measurement_savings"]
            for saving, low, high in [money(row, "saving", "saving_low", "saving_high")]
        ),
    )
    return paragraphs(result["summary"], choice, frontier, savings)
