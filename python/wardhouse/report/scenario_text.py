"""What `wardhouse scenario` prints."""

from wardhouse.display.counts import count
from wardhouse.display.plain_text import paragraphs, table
from wardhouse.rows import Row

SHOWN = 10
CASES = ("baseline", "scenario", "change")
NOT_ADVICE = "This describes what doctors in the data do. It is not medical advice."


def describe_scenario(result: Row) -> str:
    return _one_visit(result) if "drugs" in result else _demand(result)


def _one_visit(result: Row) -> str:
    codes = (
        " ".join(filter(None, [each["code"], each["category_description"]]))
        for each in result["diagnoses"]
    )
    assumed = (f"{name}: {value}" for name, value in result["assumed"].items() if value)
    lines = [
        result["title"],
        f"Diagnoses: {'; '.join(codes)}",
        f"Assumed, as at most such visits: {', '.join(assumed)}" * any(result["assumed"].values()),
        f"Chance of no prescription: {result['no_prescription']:.0%}",
        "Few visits in the data are like this one, so the figures are rough."
        * result["has_few_like_it"],
    ]
    tables = (
        table(
            f"By {level.replace('_', ' ')}",
            ["Drug", "Chance", "Suggested"],
            (
                [row["drug"], f"{row['probability']:.1%}", "yes" * row["is_suggested"]]
                for row in result["drugs"]
                if row["level"] == level and (row["probability"] >= 0.001 or row["rank"] == 1)
            ),
        )
        for level in dict.fromkeys(row["level"] for row in result["drugs"])
    )
    return paragraphs("\n".join(filter(None, lines)), *tables, NOT_ADVICE)


def _demand(result: Row) -> str:
    total, header = result["demand"][0], [case.title() for case in CASES]
    lines = [f"{result['title']}, on the visits of {result['first_day']} to {result['last_day']}"]
    lines += [
        f"Change {number} touches {count(visits)} visits"
        for number, visits in enumerate(result["visits_changed"], 1)
    ]
    totals = [
        [name.replace("_", " ").capitalize(), *(f"{result[name][case]:,.0f}" for case in CASES)]
        for name in ("visits", "visits_without_prescription")
    ] + [
        [measure.title(), *(_estimate(total, f"{case}_{measure}") for case in CASES)]
        for measure in ("prescriptions", "cost")
        if f"baseline_{measure}" in total
    ]
    levels = dict.fromkeys(["drug_group", result["level"]])
    return paragraphs(
        "\n".join(lines),
        table("Expected, with 95% intervals", ["", *header], totals),
        *(_movers(result["demand"], level, header) for level in levels),
        _price_note(result["unpriced_drugs"]),
        _check(result["check"]),
        "\n".join(f"Wrote {path}" for path in result["files"]),
    )


def _movers(demand: list[Row], level: str, header: list[str]) -> str:
    rows = sorted(
        (row for row in demand if row["level"] == level),
        key=lambda row: (-abs(row["change_prescriptions"]), -row["baseline_prescriptions"]),
    )
    return table(
        f"Prescriptions by {level.replace('_', ' ')}, the largest changes first",
        ["", *header, "Change in cost"],
        (
            [
                row["drug"],
                *(_estimate(row, f"{case}_prescriptions") for case in CASES),
                _estimate(row, "change_cost") if "change_cost" in row else "",
            ]
            for row in rows[:SHOWN]
        ),
    )


def _estimate(row: Row, name: str) -> str:
    value, low, high = (round(row[name + end]) for end in ("", "_low", "_high"))
    return f"{value:,}" if low == high else f"{value:,} ({low:,} to {high:,})"


def _price_note(unpriced: int | None) -> str:
    if unpriced is None:
        return "The prescriptions have no prices, so there are no costs."
    return f"Drugs with no price, costed at their group's mean: {unpriced:,}" * bool(unpriced)


def _check(check: Row | None) -> str:
    if check is None:
        return "Not checked: the data has too few prescriptions to hold a period out."
    lines = [
        f"Check: nothing changed, {check['first_day']} to {check['last_day']}, from a model that "
        "never saw those visits"
    ]
    for measure in ("prescriptions", "cost"):
        if (row := check[measure]) and row["recorded"]:
            is_inside = row["expected_low"] <= row["recorded"] <= row["expected_high"]
            lines.append(
                f"  {measure}: expected {_estimate(row, 'expected')}, recorded "
                f"{row['recorded']:,.0f} ({row['expected'] / row['recorded'] - 1:+.1%})"
                + ". That is outside the interval: trust the changes more than the totals"
                * (not is_inside)
            )
    lines += [
        f"  {row['items']:,} common {row['level'].replace('_', ' ')}s: median error "
        f"{row['median_error']:.0%}, and {row['within_interval']:.0%} within their interval"
        for row in check["levels"]
    ]
    return "\n".join(lines)
