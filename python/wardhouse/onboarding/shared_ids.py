"""Choose the member's id and the source in all files at once, so that the files join."""

from wardhouse.onboarding.by_values import nameless
from wardhouse.onboarding.by_words import Match, matches
from wardhouse.onboarding.placement import Placement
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
        theirs = partner(best, own)[1] if best else max(named, key=_score, default=None)
        _take(own, theirs, options[own])
        is_judged = anchor.table.name == "members" and anchor.sample.is_whole
        has_ids = theirs and theirs.header.values.filled
        if best and theirs and has_ids and is_judged and not shared[best.header, theirs.header]:
            own.warnings.append(
                f"no id in {theirs.header.text} is in {best.header.text} of {anchor.sample.label}. "
                "Name columns that match as member_id."
            )
    _tell_relatives_apart([own for own in placements if "member_id" in own.columns])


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
    named = list(matches(placement, "member_id"))
    # `MEMBER_NO` may only count the people of a family.
    most = max((match.header.values.distinct for match in named), default=0)
    suffixes = {match.header for match in matches(placement, "member_suffix")}
    named = [m for m in named if m.header not in suffixes or m.header.values.distinct == most]
    # Among equals the first is taken, and five digits may be a zip code.
    unnamed.sort(key=lambda match: match.header.values.share(r"\d{5}|\d{9}") == 1)
    return named + unnamed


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


def _tell_relatives_apart(placements: list[Placement]) -> None:
    """Many extracts name a member by the subscriber's id and a suffix."""
    families = [own for own in placements if _has_family_id(own)]
    suffixes = [max(matches(own, "member_suffix"), key=_score, default=None) for own in placements]
    if families and all(suffixes):
        for own, suffix in zip(placements, filter(None, suffixes), strict=True):
            own.columns["member_id"].append(suffix.header)
            own.doubts["member_id"] = "a family's id and each person's suffix"
        return
    for own in families:
        own.warnings.append(
            f"{own.columns['member_id'][0].text} may be the id of a family, whose members would "
            "count as one. Name their own as member_id, or `{join: [FAMILY, SUFFIX]}`."
        )


def _has_family_id(placement: Placement) -> bool:
    member, birth = placement.first("member_id"), placement.first("birth_date")
    if not member:
        return False
    if birth and birth.values.filled and not determines(member.values, birth.values):
        return True
    return member.words.has("subscriber") and not member.words.has("member", "patient", "person")


def _score(match: Match) -> float:
    return match.score
