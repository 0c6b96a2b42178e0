"""The values of coded columns that the models know, and guesses at the others."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from wardhouse.onboarding.headers import Words, onboarding_words
from wardhouse.project import project_dir
from wardhouse.reading.names import name_key

_CLAIM_LISTS = {"claim_status": "claim_status", "claim_form": "claim_type"}
_CHINESE_WITHOUT_NEGATION = re.compile("((?![非未不无無没])[\u4e00-\u9fff])+")
_NEGATIONS = {"not", "non", "no", "un", "never", "partial", "partially"}
_YES, _NO = {"y", "yes", "1", "t", "true"}, {"n", "no", "0", "f", "false"}


@cache
def known_spellings() -> dict[str, dict[str, str]]:
    """Column, then spelling: its value."""
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    for row in _seed("spellings.csv"):
        spellings[row["field"]][row["spelling"]] = row["value"]
    for row in _seed("connectors/claim_codes.csv"):
        if column := _CLAIM_LISTS.get(row["code_list"]):
            spellings[column][row["first_code"]] = row["meaning"]
    return dict(spellings)


def guess_values(
    column: str, header: Words, found: Collection[str], is_full: bool
) -> dict[str, str | None]:
    """Our value for each spelling that needs a line, or None where there is no telling."""
    known = known_spellings()[column]
    if column == "claim_status" and (flag := _flag(header)):
        # Medicare marks a final claim F.
        yes = _YES | {"f"} if header.has("final") and "t" not in found else _YES
        if set(found) <= yes | _NO:
            return {text: flag[0] if text in yes else flag[1] for text in found}
    # Bare numbers mean something only as a whole set.
    plain = {text: text.removesuffix(".0").lstrip("0") or "0" for text in found}
    for standard in onboarding_words("synonyms")["code_sets"].get(column, []):
        meanings = {code: ours for ours, codes in standard["codes"].items() for code in codes}
        codes = set(plain.values())
        if codes <= meanings.keys() and not codes.isdisjoint(standard["shown_by"]):
            return {text: meanings[code] for text, code in plain.items()}
    guesses = {text: guess_value(column, text, known) for text in found if text not in known}
    if column == "claim_status" and len(found) == 1 and is_full:
        # The one status of a whole extract. Beside blanks, it would mark the exceptions.
        return {text: ours or "paid" for text, ours in guesses.items()}
    return guesses


def guess_value(column: str, spelling: str, known: dict[str, str]) -> str | None:
    """Our value for a spelling that the models do not know. `known` holds those they do."""
    doubtful = onboarding_words("synonyms")["values"].get(column, {})
    # A kind of care says more than its form: `inpatient` is more than `institutional`.
    is_kept = column == "claim_type"
    meanings = {
        **{name_key(theirs): ours for ours, many in doubtful.items() for theirs in many},
        **{name_key(theirs): theirs if is_kept else ours for theirs, ours in known.items()},
    }
    key = name_key(spelling)
    if key in meanings:
        return meanings[key]
    # Chinese joins a qualifier straight on to the word, as in 普通门诊.
    if _CHINESE_WITHOUT_NEGATION.fullmatch(key):
        inside = {ours for theirs, ours in meanings.items() if len(theirs) > 1 and theirs in key}
        if inside:
            return inside.pop() if len(inside) == 1 else None
    words = re.findall(r"[a-z]+", spelling)
    if column in _CLAIM_LISTS.values() and _NEGATIONS.isdisjoint(words):
        inside = {meanings[word] for word in words if len(word) > 3 and word in meanings}
        if inside:
            return inside.pop() if len(inside) == 1 else None
    shortened = {ours for theirs, ours in meanings.items() if theirs.startswith(key)}
    return shortened.pop() if len(key) >= 3 and len(shortened) == 1 else None


def _flag(header: Words) -> tuple[str, str] | None:
    """What yes and no mean under a header such as DENIED_FLAG."""
    meanings = {
        "denied": ("denied", "paid"),
        "reversal": ("reversed", "paid"),
        "paid": ("paid", "denied"),
        "final": ("paid", "replaced"),
    }
    return next((own for word, own in meanings.items() if header.has(word)), None)


def _seed(name: str) -> Iterator[dict[str, str]]:
    with (project_dir() / "seeds" / name).open(encoding="utf-8") as seed:
        yield from csv.DictReader(seed)
