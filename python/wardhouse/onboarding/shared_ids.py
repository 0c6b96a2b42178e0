"""Choose the member's id and the source in all files at once, so that the files join."""

from wardhouse.onboarding.by_values import nameless
from wardhouse.onboarding.by_words import Match, matches
from wardhouse.onboarding.placement import Placement
from wardhouse.onboarding.samples import Header
from wardhouse.onboarding.shapes import determines

_NAMELESS, _SHARED = 10, 70
_FEWEST_IDS = 10


def place_member_ids(placements: list[Placement]) -> None:
    """The first file is the one that the others must join: the members, if there are any."""
    if not placements:
        return
    anchor, *others = placements
    options = {own: _options(own) for own in placements}
    shared = {
        (ours.header, theirs.header): _shared(ours, theirs, anchor.sample.is_whole)
        for own in others
        for ours in options[anchor]
        for theirs in options[own]
    }
    most = {
        own: max(
            (shared[a.header, b.header] for a in options[anchor] for b in options[own]), default=0
        )
        for own in others
    }

    def partner(ours: Match, own: Placement) -> tuple[float, Match | None]:
        scores: list[tuple[float, Match | None]] = [(0, None)]
        for theirs in options[own]:
            count = shared[ours.header, theirs.header]
            share = count / max(most[own], 1)
            if count or theirs.score > _NAMELESS:
                # A person's lasting id may have a few values fewer than that of their memberships.
                share = share if theirs.is_weak else min(share, 0.8) / 0.8
                scores.append((theirs.score + _SHARED * share, theirs))
        return max(scores, key=lambda scored: scored[0])

    joined = [
        ours
        for ours in options[anchor]
        if ours.score > _NAMELESS
        or any(count for (own, _), count in shared.items() if own is ours.header)
    ]
    best = max(
        joined,
        key=lambda ours: ours.score + sum(partner(ours, own)[0] for own in others),
        default=None,
    )
    _take(anchor, best, options[anchor])
    for own in others:
        named = [match for match in options[own] if match.score > _NAMELESS]
        theirs = partner(best, own)[1] if best else max(named, key=lambda m: m.score, default=None)
        _take(own, theirs, options[own])
        is_judged = anchor.table.name == "members" and anchor.sample.is_whole
        if best and theirs and is_judged and not shared[best.header, theirs.header]:
            own.warnings.append(
                f"no id in {theirs.header.text} is in {best.header.text} of {anchor.sample.label}. "
                "Name columns that match as member_id."
            )
    for own in placements:
        _check_one_person(own)


def settle_sources(placements: list[Placement]) -> None:
    """A source becomes part of each id, so it must be in every file, with the same values."""
    found = [own.first("data_source") for own in placements]
    values = [set(header.values.counts["value"]) if header else set() for header in found]
    is_everywhere = all(header and header.values.filled_share == 1 for header in found)
    if not (is_everywhere and all(own <= values[0] for own in values)):
        for own in placements:
            own.columns.pop("data_source", None)


def _options(placement: Placement) -> list[Match]:
    unnamed = [
        Match("member_id", header, _NAMELESS, True)
        for header in nameless(placement)
        if header.values.distinct >= _FEWEST_IDS
        and header.values.filled_share >= 0.95
        and header.values.may_be("id")
        and not header.values.is_date
        # A social security number must not be stored.
        and header.values.share(r"\d{3}-\d\d-\d{4}") < 0.5
    ]
    return [*matches(placement, "member_id"), *unnamed]


def _shared(ours: Match, theirs: Match, is_whole: bool) -> int:
    """How many ids two columns share. Without names, it must be too many for chance."""
    own, other = (match.header.values.counts["value"] for match in (ours, theirs))
    count = int(other.is_in(own.implode()).sum())
    is_nameless = _NAMELESS in (ours.score, theirs.score)
    least = max(_FEWEST_IDS, len(other) * (0.5 if is_whole else 0.01))
    return 0 if is_nameless and count < least else count


def _take(placement: Placement, match: Match | None, options: list[Match]) -> None:
    placement.near |= {own.header: own.column for own in options if own.score > _NAMELESS}
    if match:
        placement.columns["member_id"] = [match.header]
        if match.is_weak:
            placement.doubts["member_id"] = "the best id that the files share"


def _check_one_person(placement: Placement) -> None:
    member, birth = placement.first("member_id"), placement.first("birth_date")
    if member and (
        _is_family_id(member) or (birth and not determines(member.values, birth.values))
    ):
        suffixes = [match.header.text for match in matches(placement, "member_suffix")]
        cure = (
            f"Export it joined with {suffixes[0]}." if suffixes else "Name their own as member_id."
        )
        placement.warnings.append(
            f"{member.text} may be the id of a family, whose members would count as one. {cure}"
        )


def _is_family_id(header: Header) -> bool:
    return header.words.has("subscriber") and not header.words.has("member", "patient", "person")
