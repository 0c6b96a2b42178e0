"""Split a header into words: `SVCFROMDT`, `Svc From Dt` and `serviceStartDate` read alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, islice, product
from pathlib import Path
from typing import Any

from wardhouse.reading.vocabulary import word_list

_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\da-zA-Z_]+|%")
_REWRITES = [
    (r"#", " number "),
    # How the values are written, as in `Sex (M/F)`.
    (r"(?i)\([^()]*(/|yy)[^()]*\)", ""),
    (r"\b([A-Za-z])\.(?=[A-Za-z]\b)", r"\1"),
    (r"(?i)(?<![a-z])part[\W_]?[abd](?![a-z])", ""),
    (r"\$", " amount "),
    (r"['’]s\b", ""),
    # Numbers that name a standard, and do not count columns.
    (r"(?i)(icd)[\W_]?(?:9|10)(?=[\W_]*[a-z]|[\W_]+\d)", r"\1 "),
    (r"(?i)(cpt(?=[\W_]?4)|ub|ndc)[\W_]?(?:0?4|92|11)(?!\d)", r"\1 "),
    (r"^\d+[\W_]+", ""),
    (r"(?i)(?<=\d)(?:st|nd|rd|th)(?![a-z])", ""),
]
_ELEMENT = re.compile(r"(([A-Za-z]{1,3})\d{2,4}[A-Za-z]{0,2})(?:[\W_]+([A-Za-z].*))?")
_PLAIN = frozenset(["id", "number", "code", "date", "unique", "of"])
# Glued to the front of a word, as in TSVCDAT.
_INITIALS = {"f": ("start",), "t": ("end",), "d": ("discharge",), "p": ("principal",)}
_COUNTED = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_MOST_READINGS = 256
_SHORTEST_SHORTENING = 4
# Longer than this, it is a sentence and no run of abbreviations.
_LONGEST_GLUED = 40


@dataclass(frozen=True)
class Words:
    # Each is one way to read the header, since `REV` is revenue or reversal.
    readings: tuple[frozenset[str], ...]
    unknown: int
    # As in `DX3`.
    number: int | None
    spelled_out: str

    @property
    def says_nothing(self) -> bool:
        """As in `FIELD12` or `XQ_ID`."""
        return any(reading <= _PLAIN for reading in self.readings)

    def has(self, *words: str) -> bool:
        """Whether some reading holds any of the words."""
        return any(not reading.isdisjoint(words) for reading in self.readings)


def onboarding_words(name: str) -> Any:
    return word_list(name, Path(__file__).parent)


def read_headers(headers: Sequence[str]) -> list[Words]:
    """A prefix that means nothing and that most headers have, as in `F_DOB`, is passed over."""
    pieces = [_pieces(header) for header in headers]
    firsts = Counter(own[0] for own in pieces if len(own) > 1)
    prefix, times = (firsts.most_common(1) or [("", 0)])[0]
    if times >= max(3, 0.7 * len(headers)) and (len(prefix) == 1 or not _split(prefix)):
        pieces = [own[1:] if own[:1] == [prefix] else own for own in pieces]
    return [_words(tuple(own)) for own in pieces]


def read_header(header: str) -> Words:
    return _words(tuple(_pieces(header)))


def _pieces(header: str) -> list[str]:
    if (element := _ELEMENT.fullmatch(header)) and element[2].lower() not in _spellings():
        # `MC041_DIAGNOSIS` is not the 41st diagnosis.
        header = element[3] or onboarding_words("elements").get(element[1].upper(), header)
    for pattern, plain in _REWRITES:
        header = re.sub(pattern, plain, header)
    # A claim form letters its diagnoses.
    if lettered := re.fullmatch(r"(?i)(.*(?:dx|diag[a-z]*)[\W_]+)([a-l])", header):
        header = f"{lettered[1]}{ord(lettered[2].lower()) - ord('a') + 1}"
    pieces: list[str] = []
    for piece in map(str.lower, _PIECE.findall(header)):
        # `Co-pay` and `DoB` are one word each.
        if pieces and pieces[-1] not in _spellings() and pieces[-1] + piece in _spellings():
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


@cache
def _words(pieces: tuple[str, ...]) -> Words:
    meanings: list[tuple[str, ...]] = []
    spelled, unknown, number = [], 0, None
    for piece in pieces:
        if piece.isdecimal() or piece in _numbers():
            number = _numbers().get(piece) or int(piece[:9])
            spelled.append(piece)
        elif parts := _split(piece):
            meanings += parts
            spelled += [" or ".join(part[:2]) for part in parts]
        else:
            unknown += 1
            spelled.append(piece)
    readings = (frozenset(" ".join(own).split()) for own in product(*meanings))
    return Words(tuple(islice(readings, _MOST_READINGS)), unknown, number, " ".join(spelled))


@cache
def _split(piece: str) -> tuple[tuple[str, ...], ...]:
    """The meanings of each word that is glued into the piece, using as few words as can be."""
    if piece in _spellings():
        return (_spellings()[piece],)
    if len(piece) > _LONGEST_GLUED:
        return ()
    best: dict[int, tuple[float, tuple[tuple[str, ...], ...]]] = {0: (0, ())}
    if piece[0] in _INITIALS and len(piece) > 4:
        best[1] = (2, (_INITIALS[piece[0]],))
    for end in range(2, len(piece) + 1):
        options = []
        for start in [at for at in best if at <= end - 2]:
            part, (cost, parts) = piece[start:end], best[start]
            if known := _spellings().get(part):
                options.append((cost + 1 + 1 / len(part) ** 2, (*parts, known)))
            elif shortened := _shortened(part):
                options.append((cost + 2.5, (*parts, shortened)))
        if options:
            best[end] = min(options)
    return best.get(len(piece), (0, ()))[1]


@cache
def _shortened(part: str) -> tuple[str, ...]:
    """The one word that was cut short to this, or lost its vowels."""
    if len(part) < _SHORTEST_SHORTENING or not part.isascii():
        return ()
    # `MEMBE` is the member, though `membership` starts so too.
    longer = sorted((own for own in _spellings() if own.startswith(part)), key=len)
    if longer and all(own.startswith(longer[0]) for own in longer):
        return _spellings()[longer[0]]
    in_turn, has_vowels = re.compile(".*?".join(part)), re.search("[aeiou]", part[1:])
    found = {
        meanings
        for spelling, meanings in _spellings().items()
        if spelling[0] == part[0]
        and in_turn.match(spelling)
        # With vowels it may be a word of its own, so little may be missing.
        and (
            spelling.startswith(part) or not has_vowels or len(part) >= max(5, 0.7 * len(spelling))
        )
    }
    return found.pop() if len(found) == 1 else ()


@cache
def _spellings() -> dict[str, tuple[str, ...]]:
    meanings = defaultdict(list)
    words = onboarding_words("abbreviations")
    for word in words:
        if " " not in word:
            meanings[word].append(word)
    for word, spellings in words.items():
        for spelling in spellings:
            meanings[spelling].append(word)
    return {spelling: tuple(dict.fromkeys(own)) for spelling, own in meanings.items()}


@cache
def _numbers() -> dict[str, int]:
    months = enumerate(word_list("cells")["months"], start=1)
    named = {name: number for number, names in months for name in names[:2]}
    return (
        named
        | {"second": 2, "tertiary": 3, "fourth": 4, "fifth": 5}
        | dict(zip(_COUNTED, count(1)))
    )
