"""Place columns whose headers say nothing, as `FIELD12` does, where the values leave no doubt."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise, takewhile

import polars as pl

from wardhouse.onboarding.by_words import SERVICE_DATES
from wardhouse.onboarding.placement import Placement
from wardhouse.onboarding.samples import Header
from wardhouse.onboarding.shapes import determines

_CODES = {
    "hcpcs_code": "hcpcs",
    **{name: name for name in ("ndc", "bill_type", "revenue_code", "place_of_service")},
    **{name: name for name in ("sex", "claim_type", "claim_status")},
}
_DECOYS = ["drg", "modifier", "provider", "subscriber", "original", "billed", "zip", "age", "day"]
_FEWEST_ROWS = 20
_NEARLY_ALL = 0.98
# Births spread over decades, and care and cover over a few years.
_LEAST_SPREAD_OF_BIRTHS = timedelta(days=365 * 8)


def place_by_values(placement: Placement) -> None:
    for column, sign in _CODES.items():
        found = [header for header in _unclear(placement) if header.values.sign == sign]
        if len(found) == 1:
            _take(placement, column, found)
    _take(placement, "diagnosis_code", _run_of(placement, "diagnosis"))
    _take(placement, "procedure_code", _run_of(placement, "icd_procedure"))
    _place_dates(placement)
    _suggest_amounts(placement)


def place_claim_id(placement: Placement) -> None:
    """A claim belongs to one member, and its lines are numbered. Needs the member's id."""
    if not (member := placement.first("member_id")):
        return
    ids = [
        header
        for header in nameless(placement)
        if header.values.filled_share == 1
        and header.values.distinct > member.values.distinct
        and header.values.may_be("id")
        and not header.values.sign
        and determines(header.values, member.values)
    ]
    counters = [own for own in nameless(placement) if own.values.share("0*1") >= 0.05]
    with_lines = [
        (claim, line)
        for claim in placement.columns.get("claim_id", ids)
        for line in counters
        if line.values.may_be("counter") and _numbers_the_lines(line, claim)
    ]
    if with_lines:
        _take(placement, "claim_id", [with_lines[0][0]])
        _take(placement, "line_number", [with_lines[0][1]])
    elif len(ids) == 1:
        _take(placement, "claim_id", ids)


def nameless(placement: Placement) -> list[Header]:
    return [
        header
        for header in placement.left
        if header.words.says_nothing and len(header.values.cells) >= _FEWEST_ROWS
    ]


def _unclear(placement: Placement) -> list[Header]:
    """Also those with a word that we do not know, unless another says what they are."""
    return nameless(placement) + [
        header
        for header in placement.left
        if header.words.unknown
        and not (header.words.says_nothing or header.words.has(*_DECOYS))
        and len(header.values.cells) >= _FEWEST_ROWS
    ]


def _take(placement: Placement, column: str, headers: list[Header]) -> None:
    if headers and placement.lacks(column):
        placement.columns[column] = headers
        placement.doubts[column] = "by its values alone"


def _numbers_the_lines(line: Header, claim: Header) -> bool:
    rows = len(claim.values.cells)
    pairs = pl.DataFrame({"claim": claim.values.cells, "line": line.values.cells}).n_unique()
    return claim.values.distinct < _NEARLY_ALL * rows <= pairs


def _run_of(placement: Placement, sign: str) -> list[Header]:
    """The fullest column of such codes, and the emptier ones straight after it."""
    free = nameless(placement)
    coded = [header for header in free if header.values.sign == sign]
    if not coded:
        return []
    # An admitting diagnosis or a cause of injury before it is seldom as full.
    fullest = max(header.values.filled for header in coded)
    rivals = [header for header in coded if header.values.filled == fullest]
    if len(rivals) > 1 and sign == "diagnosis":
        return []
    after = [header for header in free if header.position >= rivals[0].position]
    steps = takewhile(
        lambda pair: (
            pair[1].position == pair[0].position + 1
            and 0 < pair[1].values.filled <= 2 * pair[0].values.filled
            and pair[1].values.may_be(sign)
        ),
        pairwise(after),
    )
    return [rivals[0], *(later for _, later in steps)]


def _suggest_amounts(placement: Placement) -> None:
    """Values alone never settle the cost, but the largest is mostly what was billed."""
    amounts = [header for header in nameless(placement) if header.values.is_amount]
    amounts.sort(key=lambda header: header.values.total)
    if len(amounts) > 1:
        placement.near.setdefault(amounts.pop(), "billed_amount")
    if amounts:
        placement.near.setdefault(max(amounts, key=lambda own: own.values.filled), "paid_amount")


def _place_dates(placement: Placement) -> None:
    dates = [header for header in nameless(placement) if header.values.is_date]
    births = [header for header in dates if _is_birth(header)]
    if len(births) == 1:
        _take(placement, "birth_date", births)
    dates = [header for header in dates if header not in births]
    full = [header for header in dates if header.values.filled_share >= _NEARLY_ALL]
    if len(full) == 1:
        _take(placement, "fill_date", full)
    if placement.has(*SERVICE_DATES):
        return
    is_cover = placement.table.name == "members"
    spans = list(_spans(dates, is_cover))
    if len(spans) == 1:
        _take(placement, "start_date", [spans[0][0]])
        _take(placement, "end_date", [spans[0][1]])
    elif len(full) == 1 and not is_cover:
        _take(placement, "start_date", full)


def _is_birth(header: Header) -> bool:
    days = header.values.days.drop_nulls().sort()
    low, high = days[len(days) // 10], days[len(days) * 9 // 10]
    is_spread = high - low >= _LEAST_SPREAD_OF_BIRTHS and high.year < 2100
    return is_spread and low.year < 1990 and header.values.filled_share >= 0.9


def _spans(dates: list[Header], is_cover: bool) -> Iterator[tuple[Header, Header]]:
    """Neighbours in order. Cover mostly starts with a month, and care mostly lasts a day."""
    last_end = None
    for start, end in pairwise(dates):
        first, last = start.values.days, end.values.days
        usual = first.dt.day() == 1 if is_cover else first == last
        if (
            start is not last_end
            and end.position == start.position + 1
            and start.values.filled_share >= _NEARLY_ALL
            and _share(first <= last) >= _NEARLY_ALL
            and _share(usual) >= 0.5
        ):
            last_end = end
            yield start, end


def _share(is_so: pl.Series) -> float:
    return int(is_so.sum()) / max(is_so.count(), 1)
