"""Best guesses at what the user's file names and headers mean, from lists of whole names."""

from collections.abc import Sequence
from functools import cache

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from wardhouse.onboarding.headers import onboarding_words
from wardhouse.project import project_dir
from wardhouse.reading.fhir.files import FHIR
from wardhouse.reading.layout import Column, Layout, Table, layout_names, load_layout
from wardhouse.reading.names import name_key

_TYPO_RATIO = 88
# Shorter words are found by chance inside others: `lab` in `available`.
_SHORTEST_INFIX = 5


def header_keys(table: Table, column: Column) -> list[str]:
    """Every header that may mean the column, most certain first."""
    words = onboarding_words("synonyms")
    special = words["columns_by_table"].get(table.name, {}).get(column.name, [])
    general = words["columns"].get(column.name, [])
    return [name_key(name) for name in (column.name, *column.aliases, *special, *general)]


def guess_columns(table: Table, header: Sequence[str], is_exact: bool) -> dict[str, str]:
    """Column: the header that most likely holds it. No header is used twice."""
    candidates = []
    # `Amount (EUR)` is the amount.
    spelled = [(text, name_key(text), _bare_key(text)) for text in header]
    for column in table.columns:
        keys = header_keys(table, column)
        for text, key, bare in spelled:
            if key in keys or bare in keys:
                rank = (0, keys.index(key)) if key in keys else (1, keys.index(bare))
                candidates.append((rank, column.name, text))
            elif not is_exact and (
                near := extractOne(key, keys, scorer=ratio, score_cutoff=_TYPO_RATIO)
            ):
                candidates.append(((2, -round(near[1])), column.name, text))
    guessed: dict[str, str] = {}
    for _, name, text in sorted(candidates):
        if name not in guessed and text not in guessed.values():
            guessed[name] = text
    return {column.name: guessed[column.name] for column in table.columns if column.name in guessed}


@cache
def is_known_header(text: str) -> bool:
    return _bare_key(text) in _all_keys()


def _bare_key(text: str) -> str:
    return name_key(text.replace("（", "(").split("(")[0])


def is_named_like(name: str, table: Table) -> bool:
    key = name_key(name)
    words = [*table.files, *onboarding_words("synonyms")["tables"].get(table.name, [])]
    return any(
        word in key if len(word) >= _SHORTEST_INFIX or not word.isascii() else key.startswith(word)
        for word in map(name_key, words)
    )


@cache
def layouts() -> dict[str, Layout]:
    """Those whose files have headers."""
    names = [name for name in layout_names(project_dir()) if name != FHIR]
    return {name: load_layout(name, project_dir()) for name in names}


@cache
def _all_keys() -> set[str]:
    tables = [table for layout in layouts().values() for table in layout.tables]
    return {key for table in tables for own in table.columns for key in header_keys(table, own)}
