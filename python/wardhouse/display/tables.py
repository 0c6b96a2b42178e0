"""Tables, each of which passes its counts through the rule in `counts`."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

from wardhouse.display.counts import Counts, count, is_small, to_hide
from wardhouse.display.formats import Format, interval
from wardhouse.rows import Row

HIDDEN = "hidden"

# A row's key, or a function of the whole row.
Source = str | Callable[[Row], Any]


@dataclass(frozen=True)
class Column:
    """With an empty heading it is not shown: a count that only stands behind the row's figures."""

    heading: str
    source: Source
    show: Format = str
    _: KW_ONLY
    # The count that this one is a part of. The rest of it must not be small either.
    out_of: Source | None = None
    # The `source` of the only count that this figure rests on. Empty for none, None for all.
    rests_on: str | None = None
    # The keys of the ends of its interval.
    between: tuple[str, str] | None = None
    # Words that give a figure away, and so are hidden with it.
    is_verdict: bool = False

    @property
    def is_text(self) -> bool:
        return self.show is str

    def counts(self, row: Row) -> Counts:
        part = _read(row, self.source) or 0
        return [part] if self.out_of is None else [part, (_read(row, self.out_of) or 0) - part]

    def text(self, row: Row) -> str:
        low, high = (row.get(end) for end in self.between or ("", ""))
        return interval(self.show, _read(row, self.source), low, high)


@dataclass(frozen=True)
class Table:
    """Its rows are taken to add up to a total that the reader knows, unless they `overlap`."""

    sentence: str
    columns: list[Column]
    rows: list[Row]
    _: KW_ONLY
    # The last row. It may hold more than the rows do, where some groups are not listed.
    total: Row | None = None
    # The key within whose values the rows add up, such as the sexes and then the age bands.
    within: str | None = None
    # One person may be in several rows. A row of few is then left out, since its name may be rare.
    overlap: bool = False
    # Said instead, if there are no rows.
    empty: str = ""
    # The rows are steps of a sum, so they cannot be sorted; those with `is_sum` stand out.
    is_ledger: bool = False
    # Rows beyond these are folded away.
    first_rows: int = 12

    @property
    def shown_columns(self) -> list[Column]:
        return [column for column in self.columns if column.heading]

    @cached_property
    def cells(self) -> list[list[str]]:
        return [
            self._texts(row, hidden)
            for row, hidden in zip(self.rows, self._hidden, strict=True)
            if not (self.overlap and hidden and is_small(self._counted[0].counts(row)[0]))
        ]

    @property
    def open_rows(self) -> list[Row]:
        """Those with nothing hidden, which are all that a chart or a sentence may repeat."""
        return [row for row, hidden in zip(self.rows, self._hidden, strict=True) if not hidden]

    def rows_showing(self, source: str) -> list[Row]:
        """Those in which this count is not hidden."""
        pairs = zip(self.rows, self._hidden, strict=True)
        return [row for row, hidden in pairs if all(own.source != source for own in hidden)]

    @cached_property
    def total_cells(self) -> list[str]:
        if not (total := self.total):
            return []
        few = [column for column in self._counted if any(map(is_small, column.counts(total)))]
        return self._texts(total, few)

    @property
    def hides_any(self) -> bool:
        rows = [*self.cells, self.total_cells]
        return len(self.cells) < len(self.rows) or any(HIDDEN in row for row in rows)

    @property
    def _counted(self) -> list[Column]:
        return [column for column in self.columns if column.show is count]

    @cached_property
    def _hidden(self) -> list[list[Column]]:
        """For each row, the counts that it hides."""
        places = {column: self._hidden_rows(column) for column in self._counted}
        return [[c for c in places if row in places[c]] for row in range(len(self.rows))]

    def _hidden_rows(self, column: Column) -> set[int]:
        counts = [column.counts(row) for row in self.rows]
        if self.overlap:
            return {place for place, own in enumerate(counts) if any(map(is_small, own))}
        hidden = set()
        for places in self._sums():
            groups = [counts[place] for place in places]
            whole = column.counts(self.total) if self.total else []
            unlisted = [known - sum(own[k] for own in groups) for k, known in enumerate(whole)]
            hidden |= {places[place] for place in to_hide(groups, unlisted)}
        return hidden

    def _sums(self) -> Iterator[list[int]]:
        """The places of each set of rows that adds up to the total."""
        keys = [row[self.within] if self.within else None for row in self.rows]
        for key in dict.fromkeys(keys):
            yield [place for place, own in enumerate(keys) if own == key]

    def _texts(self, row: Row, hidden: list[Column]) -> list[str]:
        def is_hidden(column: Column) -> bool:
            if column.show is count:
                return column in hidden
            is_figure = column.is_verdict or not (column.is_text or column.text(row) == "")
            return is_figure and any(column.rests_on in (None, own.source) for own in hidden)

        return [HIDDEN if is_hidden(column) else column.text(row) for column in self.shown_columns]


def total_of(rows: list[Row], *summed: str, **labels: Any) -> Row:
    """Null where nothing was recorded in any row."""
    known = {key: [row[key] for row in rows if row[key] is not None] for key in summed}
    return {key: sum(values) if values else None for key, values in known.items()} | labels


def _read(row: Row, source: Source) -> Any:
    return row.get(source) if isinstance(source, str) else source(row)
