"""Place a file's columns by the words of their headers, where the values agree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from wardhouse.onboarding.headers import onboarding_words
from wardhouse.onboarding.placement import Placement
from wardhouse.onboarding.samples import Header
from wardhouse.onboarding.series import SERIES, in_order
from wardhouse.reading.names import name_key

COST = ("paid_amount", "allowed_amount", "billed_amount")
PATIENT_PARTS = ("copay_amount", "coinsurance_amount", "deductible_amount")
SERVICE_DATES = ("start_date", "end_date", "line_start_date", "admission_date")
# Parts of a column of ours, which some extracts keep apart.
_PARTS = {"bill_type": ["facility_type", "bill_class"]}
# A weak sign is enough for these, where the file has nothing better for any of the group.
_NEEDED = [
    ("paid_amount", "allowed_amount"),
    SERVICE_DATES,
    *[(name,) for name in ("claim_id", "fill_date", "birth_date", "sex", "ndc", "diagnosis_code")],
]
# With an unknown word beside them, these say too little.
_VAGUE = {"date", "amount", "type", "claim", "cost", "total", "net", "start", "end", "icd", "code"}

_SURE, _LATER_PHRASE, _WEAK, _EMPTY = 100, 3, 40, 45


@dataclass(frozen=True)
class Match:
    column: str
    header: Header
    score: float
    is_weak: bool


@dataclass(frozen=True)
class _Meaning:
    # Each with its place in the list, and whether it is a weak sign.
    phrases: list[tuple[frozenset[str], int, bool]]
    may: frozenset[str]
    anywhere: frozenset[str]
    holds: list[str]


def place_by_words(placement: Placement) -> None:
    """Fill the columns that are still free, the best match of all first."""
    names = [own.name for own in placement.table.columns if own.name != "member_id"]
    names += [part for name in names for part in _PARTS.get(name, [])]
    found = [match for name in names for match in matches(placement, name)]
    found.sort(key=lambda match: (-match.score, match.header.position))
    is_cover = placement.table.name in ("members", "coverage")
    sure = [match for match in found if not match.is_weak]
    for match in sure:
        _take(placement, match, sure)
    for match in found:
        group = next((own for own in _NEEDED if match.column in own), None)
        if match.column == "end_date" or (match.column == "start_date" and is_cover):
            continue
        if (
            match.is_weak
            and (group or _is_backed(placement, match))
            and not placement.has(*group or [match.column])
        ):
            placement.columns.pop(match.column, None)
            if _take(placement, match, [own for own in found if own.is_weak]):
                placement.doubts[match.column] = "its header does not quite say so"
    _join_bill_type(placement)
    _prefer_the_parts(placement)
    for match in found:
        if match.column not in _PARTS["bill_type"]:
            placement.near.setdefault(match.header, match.column)


def matches(placement: Placement, column: str) -> Iterator[Match]:
    """Every free header that may be the column."""
    meaning = _meaning(placement.table.name, column)
    own = next((own for own in placement.table.columns if own.name == column), None)
    names = [name_key(name) for name in (own.name, *own.aliases)] if own else []
    for header in placement.left:
        score, is_weak = _word_score(column, meaning, header)
        if name_key(header.text) in names[:1] and column not in (*SERIES, "member_id"):
            score, is_weak = _SURE + _LATER_PHRASE, False
        elif not score or not any(map(header.values.may_be, meaning.holds or ["label"])):
            continue
        values = header.values
        if not values.filled and not values.cells.is_empty():
            is_needed = (own and own.required) or (column in COST and placement.sample.is_whole)
            if is_weak or is_needed:
                continue
            score -= _EMPTY
        elif "money" in meaning.holds and values.is_zero:
            score -= _EMPTY / 2
        yield Match(column, header, score + values.filled_share / 10, is_weak)


def _is_backed(placement: Placement, match: Match) -> bool:
    """Whether the values settle what the header leaves open."""
    values = match.header.values
    if match.column == "claim_status":
        return values.share_spelled("claim_status") >= 0.95
    return values.sign in _meaning(placement.table.name, match.column).holds


def _word_score(column: str, meaning: _Meaning, header: Header) -> tuple[float, bool]:
    words, is_money = header.words, "money" in meaning.holds
    is_numbered = words.number is not None and column not in SERIES
    # The first of several amounts is not the whole.
    if words.unknown > 1 or (is_numbered and (is_money or words.number != 1)):
        return 0, False
    best = (0.0, False)
    for reading, (phrase, place, is_weak) in product(words.readings, meaning.phrases):
        rest = reading - phrase
        if not phrase <= reading or rest - meaning.may - meaning.anywhere:
            continue
        # An allowed charge is allowed, but no weak sign makes a charge anything else.
        if (words.unknown and phrase <= _VAGUE) or (is_weak and "billed" in rest):
            continue
        is_weak = is_weak or bool(words.unknown)
        score: float = _SURE - _LATER_PHRASE * place - _WEAK * is_weak - is_numbered
        score -= sum(0.25 if word in meaning.anywhere else 0.5 for word in rest - {"amount"})
        if is_money:
            # A line's own amount is safer than a total that may be repeated.
            score += 2 * bool(rest & {"line", "revenue"}) - ("total" in rest)
        best = max(best, (score, is_weak))
    return best


def _take(placement: Placement, match: Match, rivals: list[Match]) -> bool:
    free = set(placement.left)
    if match.column in placement.columns or match.header not in free:
        return False
    rivals = [own for own in rivals if own.column == match.column and own.header in free]
    if match.column in SERIES:
        if headers := in_order(match.column, [own.header for own in rivals]):
            placement.columns[match.column] = headers
        return bool(headers)
    # Of two equally good headers with other values, neither is taken.
    if any(
        own.score > match.score - 0.01
        and not own.header.values.cells.equals(match.header.values.cells)
        for own in rivals
    ):
        return False
    placement.columns[match.column] = [match.header]
    return True


def _prefer_the_parts(placement: Placement) -> None:
    """What seems the patient's whole part may be something else, such as a payment to them."""
    whole = placement.first("patient_amount")
    parts = [own.values.total for name in PATIENT_PARTS if (own := placement.first(name))]
    if not (whole and sum(parts)):
        return
    is_unsure = len(parts) > 1 and not whole.words.has("responsibility", "oop", "pocket")
    is_less, is_more = whole.values.total < 0.9 * sum(parts), whole.values.total > 2 * sum(parts)
    if is_less or (is_unsure and is_more):
        del placement.columns["patient_amount"]


def _join_bill_type(placement: Placement) -> None:
    parts = [placement.columns.pop(part, []) for part in _PARTS["bill_type"]]
    if all(parts) and not placement.has("bill_type"):
        placement.columns["bill_type"] = [
            *parts[0],
            *parts[1],
            *placement.columns.get("frequency", []),
        ]


@cache
def _meaning(table: str, column: str) -> _Meaning:
    lists = onboarding_words("meanings")
    general = lists["columns"] | lists["native_columns"]
    written = lists["tables"].get(table, {}).get(column)
    written = written or general.get(lists["same_as"].get(column, column), {})
    phrases = [
        (frozenset(words), place, phrase.startswith("?"))
        for place, phrase in enumerate(written.get("words", []))
        for words in product(*(word.split("|") for word in phrase.lstrip("? ").split()))
    ]
    anywhere = frozenset(lists["anywhere"] + lists["anywhere_in"].get(table, []))
    return _Meaning(phrases, frozenset(written.get("may", [])), anywhere, written.get("holds", []))
