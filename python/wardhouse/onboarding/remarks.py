"""What the user must know of a placement: its cost, what was left, and what may be wrong."""

from collections.abc import Iterator
from itertools import groupby

from wardhouse.onboarding.by_words import COST, PATIENT_PARTS
from wardhouse.onboarding.headers import read_header
from wardhouse.onboarding.placement import Placement
from wardhouse.onboarding.samples import Header
from wardhouse.onboarding.series import stem

_CLAIMS = ("medical_claims", "pharmacy_claims")
_CHANGES = ("reversal", "denied", "adjustment", "replacement", "original", "final", "credit")
_MONEY = ("paid", "allowed", "copay", "coinsurance", "deductible", "cob", "responsibility", "net")


def cost_of(placement: Placement, table: list[Placement]) -> str | None:
    """Which amounts make the cost. `table` is all the placements of the same table."""
    if placement.table.name == "charges" and (amount := placement.first("amount")):
        return amount.text + (", a billed charge" if amount.words.has("billed") else "")
    paid, allowed, billed = (placement.first(n) if placement.has(n) else None for n in COST)
    if placement.table.name not in _CLAIMS:
        return None
    if paid:
        own = ["patient_amount"] if placement.has("patient_amount") else PATIENT_PARTS
        added = [name for name in (*own, "other_payer_amount") if placement.has(name)]
        total = " + ".join([paid.text, *(placement.columns[name][0].text for name in added)])
        return total + (f", or {allowed.text} where {paid.text} is empty" if allowed else "")
    if allowed:
        return allowed.text
    return f"{billed.text}, a billed charge" if billed and not _has_payments(table) else None


def warnings_of(placement: Placement, table: list[Placement]) -> Iterator[str]:
    yield from placement.warnings
    guesses = [
        f"{listed(headers)} as {column}"
        for column, headers in placement.columns.items()
        if column in placement.doubts and column not in COST
    ]
    if guesses:
        yield f"placed on less than clear signs: {'; '.join(guesses)}."
    is_endless = {"end_date", "month", "year"}.isdisjoint(placement.columns)
    if placement.table.name == "members" and placement.has("start_date") and is_endless:
        yield "no end of cover was found, so nobody leaves. Name one as end_date."
    left = [own for own in placement.left if own.values.filled]
    if placement.table.name == "members" and (flags := list(filter(_may_deny_cover, left))):
        yield (
            f"not read, though it may mark rows without medical cover: {listed(flags)}. If so, "
            "name it as in_month, with those values under `values` as N, or they count as covered."
        )
    if placement.table.name not in _CLAIMS:
        return
    for source in placement.sample.sources:
        if read_header(source.stem).has("reversal", "denied") and not placement.has("claim_status"):
            yield (
                f"{source.label} is named like reversed or denied claims. If its amounts are "
                "positive, give it a claim_status under `file_columns`, or they count as paid."
            )
    billed, cost = placement.first("billed_amount"), cost_of(placement, table)
    if billed and cost and not placement.has(*COST[:2]):
        yield (
            f"the cost is the billed charge {billed.text}, often several times what was paid. "
            "Name a paid_amount or an allowed_amount if there is one."
        )
    elif not cost:
        yield "no paid or allowed amount was found, so these claims have no cost. Name one."
    for column in sorted(placement.doubts.keys() & COST):
        yield (
            f"{placement.columns[column][0].text} is taken as {column}. If it is what was billed, "
            "name it as billed_amount."
        )
    if amounts := [own for own in left if _may_be_cost(own, placement)]:
        yield f"not counted, though it may be part of the cost: {listed(amounts)}."
    if changes := [own for own in left if _may_change_claims(own, placement)]:
        yield (
            f"not read, though it may mark denied, reversed or replaced claims: {listed(changes)}. "
            "If so, name it as claim_status, frequency or original_claim_id, or they count as paid."
        )


def left_with_meanings(placement: Placement) -> Iterator[tuple[str, str]]:
    """Each header that is not read, with a run of numbered ones as one, and its likeliest sense."""
    for run in _runs(placement.left):
        header = next((own for own in run if own.values.filled), run[0])
        parts = [header.words.spelled_out] if any(header.words.readings) else []
        if column := placement.near.get(header):
            taken = placement.first(column)
            parts.append(f"{taken.text} fits {column} better" if taken else f"perhaps {column}")
        if description := header.values.description(header.words.says_nothing):
            parts.append(description)
        yield _named(run), "; ".join(parts) or "no guess"
    texts = placement.sample.texts
    for text in dict.fromkeys(text for text in texts if text and texts.count(text) > 1):
        yield text, "the header of several columns; rename them to use one"


def listed(headers: list[Header]) -> str:
    return ", ".join(
        f"{run[0].text} to {run[-1].text}" if len(run) > 2 else _named(run)
        for run in _runs(headers)
    )


def _runs(headers: list[Header]) -> list[list[Header]]:
    def kind(header: Header) -> object:
        return header if header.words.says_nothing else stem(header)

    return [list(run) for _, run in groupby(headers, key=kind)]


def _named(run: list[Header]) -> str:
    return ", ".join(header.text for header in run)


def _has_payments(table: list[Placement]) -> bool:
    return any(own.has(*COST[:2]) for own in table)


def may_be_money(header: Header) -> bool:
    words, values = header.words, header.values
    if values.is_zero or words.has("quantity", "unit", "not", "discount", "indicator", "date"):
        return False
    if words.has("amount", "cost", *_MONEY) and not words.has("id", "code", "status", "type"):
        return values.may_be("money") and (values.is_amount or values.distinct > 3)
    return values.is_amount and words.says_nothing


def _may_be_cost(header: Header, placement: Placement) -> bool:
    words = header.words
    # Another version of an amount that is counted.
    if not words.unknown and placement.near.get(header) in placement.columns:
        return False
    is_likely = words.says_nothing or words.has(*_MONEY) or not placement.has(*COST[:2])
    return is_likely and may_be_money(header)


def _may_deny_cover(header: Header) -> bool:
    words = header.words
    is_about_cover = words.has("coverage", "medical") and words.has(
        "indicator", "status", "type", "month"
    )
    is_varied = header.values.distinct > 1 or header.values.filled_share < 1
    return is_about_cover and is_varied and header.values.distinct <= 10 and not words.has("date")


def _may_change_claims(header: Header, placement: Placement) -> bool:
    words, values = header.words, header.values
    if words.has("date") and words.has("reversal", "denied"):
        return values.filled_share < 1
    if values.is_amount or words.has("date", "amount", "diagnosis", "procedure", "icd", "center"):
        return False
    is_status = words.has("status", "version") and not words.has(
        "patient", "member", "discharge", "network", "provider", "state", "drug", "formulary"
    )
    if words.has("reason") and placement.has("claim_status"):
        return False
    is_coded = values.distinct > 1 or values.filled_share < 1
    return is_coded and (words.has(*_CHANGES) or (is_status and values.may_be("coded")))
