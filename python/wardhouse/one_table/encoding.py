"""Turn one column of a user's table into numbers."""

import re
from collections.abc import Collection

import polars as pl

from wardhouse.errors import DataError, UsageError
from wardhouse.reading.vocabulary import word_list

MOST_CATEGORIES = 20
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|mrn|ssn)$|^id[\W_]|^(index|unnamed: \d+|rownames|__index_level_\d__)$"
    r"|^(patient|person|subject|record|case|row)[\W_]?(id|no|nr|num|number|key)\W?$)|[a-z]I[dD]$"
)
_DATE_NAME = re.compile(r"(?i:(^|[\W_])(date|dob|datum)($|[\W_]))|[a-z]Date$")


def why_unusable(values: pl.Series, is_asked_for: bool) -> str | None:
    """Why a column should be left out. One that the user named is not taken for an id."""
    known = values.drop_nulls()
    if known.is_empty():
        return "it is empty"
    if values.dtype == pl.String:
        distinct = _folded(known).n_unique()
        if not is_asked_for and distinct > max(min(MOST_CATEGORIES, known.len() / 3), 2):
            return f"text with {distinct:,} different values, like an id, a date or a remark"
        return None
    if is_asked_for:
        return None
    if _ID_NAME.search(values.name):
        return "its name is that of an id"
    if _DATE_NAME.search(values.name) and known.gt(10_000).all():
        return "it holds dates written as numbers"
    steps = known.sort().diff().drop_nulls()
    is_count = steps.ge(1).all() and steps.eq(1).sum() > max(0.9 * steps.len(), MOST_CATEGORIES)
    return "it numbers the rows" if is_count else None


def as_yes_or_no(values: pl.Series) -> pl.Series | None:
    """1 and 0, if the column holds nothing but words or numbers for yes and no."""
    if values.dtype != pl.String:
        return values if values.drop_nulls().is_in([0.0, 1.0]).all() else None
    words = word_list("answers")
    meanings = dict.fromkeys(words["yes"], 1.0) | dict.fromkeys(words["no"], 0.0)
    folded = _folded(values)
    answers = folded.replace_strict(meanings, default=None, return_dtype=pl.Float64)
    unknown = folded.filter(answers.is_null()).drop_nulls()
    means_missing = [word.lower() for word in word_list("cells")["missing_unless_text"]]
    is_yes_or_no = answers.drop_nulls().n_unique() == 2 and unknown.is_in(means_missing).all()
    return answers if is_yes_or_no else None


def events_of(values: pl.Series, event: Collection[str], label: str) -> tuple[pl.Series, str]:
    """The outcome as 1 and 0, and what 1 stands for."""
    if not event:
        if (answers := as_yes_or_no(values)) is not None:
            return answers, _written(values.filter(answers == 1))
        distinct = values.drop_nulls().n_unique()
        if distinct < 2:
            raise DataError(
                f"{label}: '{values.name}' never varies, so there is nothing to predict."
            )
        raise UsageError(
            f"{label}: '{values.name}' has {distinct:,} different values, and they are not just 0 "
            "and 1 or yes and no. Name the event's value with --event, and any that mean missing "
            "with --missing."
        )
    text, wanted = _folded(values), _folded(pl.Series(list(event)))
    for word, key in zip(event, wanted, strict=True):
        if key not in text:
            raise UsageError(f"--event: '{values.name}' is never '{word}' in {label}.")
    is_event = text.is_in(wanted.to_list())
    others = text.filter(~is_event).n_unique()
    meaning = " or ".join(event) + (f", against {others} other values" if others > 1 else "")
    return is_event.cast(pl.Float64), meaning


def indicators(values: pl.Series) -> tuple[list[pl.Series], str]:
    """A column for each category but the commonest, which is returned as the reference."""
    keys = _folded(values)
    categories = (
        pl.DataFrame({"text": values, "key": keys})
        .group_by("key")
        .agg(pl.col("text").mode().min(), pl.len())
        .sort("len", "key", descending=[True, False])
    )
    columns = [
        (keys == key).cast(pl.Float64).alias(f"{values.name}={written}")
        for key, written, _ in sorted(categories.rows()[1:])
    ]
    return columns, categories["text"][0]


def _folded(values: pl.Series) -> pl.Series:
    """The same for every way of typing one answer. Signs stay: A+ is not A-."""
    if values.dtype != pl.String:
        return values.cast(pl.String).str.strip_suffix(".0")
    text = values.str.normalize("NFKC").str.to_lowercase()
    return text.str.replace_all(r"\s+", " ").str.strip_chars_end(". ")


def _written(values: pl.Series) -> str:
    return " or ".join(_folded(values).unique().sort())
