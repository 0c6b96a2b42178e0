"""The header and first rows of each file, with files of one header taken together."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import polars as pl

from wardhouse.errors import DataError
from wardhouse.onboarding.headers import Words, read_header, read_headers
from wardhouse.onboarding.shapes import Values
from wardhouse.onboarding.synonyms import is_known_header
from wardhouse.reading.discovery import list_sources
from wardhouse.reading.forms import open_grid
from wardhouse.reading.grid import RAGGED, Grid, cell
from wardhouse.reading.header import Field
from wardhouse.reading.layout import Column
from wardhouse.reading.rows import DataRows
from wardhouse.reading.source import Source
from wardhouse.reading.vocabulary import word_list

_SAMPLED_ROWS = 30_000
_SAMPLED_FILES = 6
_DATE = re.compile(r"\d[-/.年]\d+[-/.月]\d|^\d{8}$")
_NUMBER = re.compile(r"[-+$]?[\d.,]+")


@dataclass(frozen=True, eq=False)
class Header:
    """One column of a file."""

    text: str
    position: int
    words: Words
    values: Values


@dataclass(eq=False)
class Sample:
    """Files with the same header. Their rows are read only when asked for."""

    grids: dict[Source, Grid]
    # Whether `headers` saw every row.
    is_whole: bool = True

    @property
    def sources(self) -> list[Source]:
        return list(self.grids)

    @property
    def label(self) -> str:
        others = len(self.grids) - 1
        return self.sources[0].label + (f" and {others} more" if others else "")

    @property
    def texts(self) -> list[str]:
        return [text.strip() for text in next(iter(self.grids.values())).header]

    @cached_property
    def headers(self) -> list[Header]:
        """Those that a mapping can name: not blank, and not there twice."""
        texts, rows, times = self.texts, self._rows(), Counter(self.texts)
        return [
            Header(text, at, words, Values(rows[cell(at)]))
            for at, (text, words) in enumerate(zip(texts, read_headers(texts), strict=True))
            if text and times[text] == 1
        ]

    def _rows(self) -> pl.DataFrame:
        fields = [Field(Column(name=text), at, text) for at, text in enumerate(self.texts)]
        cells = [cell(own.position) for own in fields]
        chosen = self.sources[:: -(-len(self.grids) // _SAMPLED_FILES)]
        self.is_whole = len(chosen) == len(self.grids)
        parts = [pl.DataFrame(schema=dict.fromkeys(cells, pl.String))]
        for source in chosen:
            wanted = _SAMPLED_ROWS // len(chosen)
            # Faults further down the file are for `wardhouse check` to report.
            with suppress(DataError):
                for batch in DataRows(source.label, self.grids[source], fields):
                    parts.append(batch.filter(~pl.col(RAGGED)).select(cells).head(wanted))
                    wanted -= parts[-1].height
                    if not wanted:
                        self.is_whole = False
                        break
        markers = word_list("cells")["missing"] + word_list("cells")["missing_unless_text"]
        missing = [form for own in markers for form in (own, own.lower(), own.upper())]
        return pl.concat(parts).select(pl.when(~pl.all().is_in(missing)).then(pl.all()))


@dataclass
class Folder:
    sources: list[Source]
    grids: dict[Source, Grid] = field(default_factory=dict)
    problems: dict[Source, DataError] = field(default_factory=dict)
    _samples: dict[tuple[Source, ...], Sample] = field(default_factory=dict)

    def samples(self, sources: Sequence[Source]) -> list[Sample]:
        alike: dict[tuple[str, ...], dict[Source, Grid]] = defaultdict(dict)
        for source in sources:
            if grid := self.grids.get(source):
                alike[tuple(grid.header)][source] = grid
        return [self._samples.setdefault(tuple(own), Sample(own)) for own in alike.values()]


def open_folder(path: Path, encoding: str | None) -> Folder:
    folder = Folder(list_sources(path))
    for source in folder.sources:
        if source.form != "unsupported":
            try:
                folder.grids[source] = open_grid(source, encoding, _header_score)
            except DataError as problem:
                folder.problems[source] = problem
    return folder


def _header_score(row: Sequence[str]) -> int:
    """A row of data must never pass for the header, whose text is copied into the draft."""
    texts = [text.strip() for text in row if text.strip()]
    if any(_DATE.search(text) for text in texts):
        return 0
    numbers = sum(bool(_NUMBER.fullmatch(text)) for text in texts)
    known = sum(map(_is_understood, texts))
    # Such as MC001, MC002 and so on.
    stems = Counter(own[1] for text in texts if (own := re.fullmatch(r"(\D+)\d+[A-Za-z]?", text)))
    is_numbered = not numbers and max(stems.values(), default=0) >= max(3, len(texts) * 0.7)
    has_digits = any(char.isdigit() for char in "".join(texts))
    if not (is_numbered or known > max(2 * numbers, has_digits)):
        return 0
    return 2 * known + len(texts)


def _is_understood(text: str) -> bool:
    words = read_header(text[:200])
    is_spelled = words.unknown <= 1 and any(words.readings)
    return is_known_header(text) or (is_spelled and sum(map(str.isalpha, text)) > 1)
