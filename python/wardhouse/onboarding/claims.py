"""Read a folder as a payer's extract: each file's table, and one placement of their columns."""

import polars as pl

from wardhouse.onboarding.by_values import place_by_values, place_claim_id
from wardhouse.onboarding.by_words import COST, SERVICE_DATES, matches, place_by_words
from wardhouse.onboarding.headers import onboarding_words, read_header
from wardhouse.onboarding.placement import Guess, Placement
from wardhouse.onboarding.remarks import may_be_money
from wardhouse.onboarding.samples import Folder, Header, Sample
from wardhouse.onboarding.series import align_flags
from wardhouse.onboarding.shared_ids import place_member_ids, settle_sources
from wardhouse.reading.discovery import tables_of
from wardhouse.reading.layout import Layout

TABLES = ("members", "medical_claims", "pharmacy_claims", "claim_details")
_LINE_CODES = ("hcpcs_code", "revenue_code", "bill_type")
_CODES = (*_LINE_CODES, "diagnosis_code", "procedure_code")
_SETTING = ("claim_type", "bill_type", "place_of_service")
_BESIDE_PAID = ("allowed", "patient", "copay", "coinsurance", "deductible", "other_payer")


def guess_claims(folder: Folder, layout: Layout) -> Guess:
    # The tables that every layout has, such as patient_merges, go by their names.
    sources = [s for s in folder.sources if set(tables_of(s, layout, {})) <= set(TABLES)]
    found = [own for sample in folder.samples(sources) if (own := _as_table(sample, layout))]
    found.sort(key=lambda own: (TABLES.index(own.table.name), not own.has("birth_date")))
    place_member_ids(found)
    kept = [own for own in found if _is_about_members(own, layout) or own is found[0]]
    guess = Guess(layout, kept)
    for own in guess.of("medical_claims", "pharmacy_claims"):
        place_claim_id(own)
        _keep_one_level(own)
    _count_claims_once(guess)
    settle_sources(guess.placements)
    for own in guess.placements:
        align_flags(own)
    for own in guess.of("medical_claims"):
        _type_from_name(own)
    return guess


def _place(sample: Sample, layout: Layout, table: str) -> Placement:
    placement = Placement(sample, next(own for own in layout.tables if own.name == table))
    place_by_words(placement)
    place_by_values(placement)
    return placement


def _as_table(sample: Sample, layout: Layout) -> Placement | None:
    members, medical, pharmacy, details = (_place(sample, layout, table) for table in TABLES)
    has_money = medical.has(*COST) or any(may_be_money(own) for own in medical.left)
    has_claims = medical.has("claim_id") and "claim_id" not in medical.doubts
    drug = max(_fullness(pharmacy, "ndc"), _fullness(pharmacy, "drug_name"))
    coded = max(_fullness(medical, code) for code in _LINE_CODES)
    if drug > coded and drug > (0.9 if coded else 0.5):
        return pharmacy
    if drug and pharmacy.has("days_supply"):
        medical.warnings.append(
            "it may hold pharmacy claims too. Their cost counts, but to have their drugs read, "
            "export them as a file of their own."
        )
    if has_money and (medical.has("claim_id", *_CODES) or _is_named(sample, "claim")):
        return medical
    if has_claims and medical.has(*_CODES):
        # Where this is the only file of claims, the draft asks for its amount.
        return medical if _is_named_as(sample, layout) == "medical_claims" else details
    if not (has_claims or medical.has(*_CODES)) and _is_members(members, has_money):
        return members
    named = _is_named_as(sample, layout)
    return next(
        (own for own in (members, medical, pharmacy, details) if own.table.name == named), None
    )


def _is_members(members: Placement, has_money: bool) -> bool:
    if members.has("birth_date"):
        return True
    times = [own for name in ("start_date", "month", "year") if (own := members.first(name))]
    if _is_named(members.sample, "coverage", "member"):
        return bool(times) or members.has("sex")
    # A span could also be an authorisation's, and a month a capitation payment's.
    is_cover = (
        members.has("plan", "payer", "sex", "in_month")
        or any(own.words.has("coverage") for own in times)
        or len(members.left) == 1
    )
    return bool(times) and is_cover and not has_money


def _is_about_members(placement: Placement, layout: Layout) -> bool:
    return (
        placement.table.name != "members"
        or placement.has("member_id")
        or _is_named_as(placement.sample, layout) is not None
    )


def _fullness(placement: Placement, column: str) -> float:
    if not (header := placement.first(column)):
        return 0
    return 1 if header.values.cells.is_empty() else header.values.filled_share


def _is_named(sample: Sample, *words: str) -> bool:
    return any(read_header(name).has(*words) for name in sample.sources[0].names)


def _is_named_as(sample: Sample, layout: Layout) -> str | None:
    return next(iter(tables_of(sample.sources[0], layout, {})), None)


def _type_from_name(placement: Placement) -> None:
    """Only where no column tells the setting, and all the files are named alike."""
    if placement.has(*_SETTING):
        return
    kinds = onboarding_words("meanings")["claim_types"]
    found = [
        {
            kind
            for word, kind in kinds.items()
            if any(read_header(n).has(word) for n in source.names)
        }
        for source in placement.sample.sources
    ]
    # `inpatient_facility` is inpatient.
    named = found[0] - {"institutional"} or found[0]
    if len(named) == 1 and all(own == found[0] for own in found):
        placement.columns.pop("claim_type", None)
        placement.constants["claim_type"] = named.pop()
        placement.doubts["claim_type"] = "by the file's name"


def _keep_one_level(placement: Placement) -> None:
    """A claim's total, repeated on its lines, cannot be added to the lines' own amounts."""
    claim = placement.first("claim_id")
    cost = next((placement.first(name) for name in COST if placement.has(name)), None)
    if not (claim and cost) or (level := _is_repeated(cost, claim)) is None:
        return
    for column in (f"{name}_amount" for name in _BESIDE_PAID):
        header = placement.first(column)
        if not header or _is_repeated(header, claim) in (level, None):
            continue
        others = [m for m in matches(placement, column) if _is_repeated(m.header, claim) == level]
        if sure := [match for match in others if not match.is_weak]:
            placement.columns[column] = [max(sure, key=lambda match: match.score).header]
            continue
        # The allowed amount by line is the whole cost, which the repeated payment is not.
        is_better = level and column == "allowed_amount"
        del placement.columns["paid_amount" if is_better else column]
        repeated, by_line = (cost, header) if level else (header, cost)
        placement.warnings.append(
            f"{repeated.text} repeats a claim's total on its lines and {by_line.text} does not, so "
            f"{(cost if is_better else header).text} is left out of the cost. Export both by line."
        )
        if is_better:
            _keep_one_level(placement)
            return


def _is_repeated(amount: Header, claim: Header) -> bool | None:
    """None where too few claims have several lines to tell."""
    rows = pl.DataFrame({"claim": claim.values.cells, "amount": amount.values.cells})
    claims = rows.group_by("claim").agg(
        lines=pl.len(),
        is_same=pl.col("amount").n_unique() == 1,
        has_money=pl.col("amount").str.contains("[1-9]").any(),
    )
    same = claims.filter(pl.col("lines") > 1, "has_money")["is_same"]
    return None if len(same) < 5 else same.sum() >= 0.95 * len(same)


def _count_claims_once(guess: Guess) -> None:
    """Of a file of claims and a file of their lines, only one may bring the money."""
    # The bill type decides the setting, and the details cannot carry it.
    ranked = sorted(
        guess.of("medical_claims"),
        key=lambda own: (bool(own.missing), not own.has("bill_type"), -len(own.columns)),
    )
    kept: list[Placement] = []
    for own in ranked:
        main = next((other for other in kept if _has_same_claims(own, other)), None)
        if main is None:
            kept.append(own)
            continue
        details = _place(own.sample, guess.layout, "claim_details")
        details.columns |= {
            k: own.columns[k] for k in ("claim_id", "member_id") if k in own.columns
        }
        details.warnings.append(
            f"it has the claims of {main.sample.label}, so only its codes are read, and no money."
        )
        guess.placements[guess.placements.index(own)] = details
    if not kept:
        _promote_details(guess)


def _has_same_claims(one: Placement, other: Placement) -> bool:
    names = [name for name in ("claim_id", "member_id") if one.has(name) and other.has(name)]
    # The same columns in another order are another delivery, which the build reconciles.
    if "claim_id" not in names or set(one.sample.texts) == set(other.sample.texts):
        return False
    first, second = (
        pl.DataFrame({name: own.columns[name][0].values.cells for name in names}).unique()
        for own in (one, other)
    )
    return first.join(second, on=names).height > 0.5 * min(first.height, second.height)


def _promote_details(guess: Guess) -> None:
    """With no other claims, dated details are the claims, and the draft asks for their amount."""
    for own in guess.of("claim_details"):
        medical = _place(own.sample, guess.layout, "medical_claims")
        if medical.has(*SERVICE_DATES) and own.has("member_id"):
            medical.columns["member_id"] = own.columns["member_id"]
            guess.placements[guess.placements.index(own)] = medical
