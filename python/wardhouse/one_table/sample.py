"""The rows and columns of a table file that can be modelled, and what became of the others."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl

from wardhouse.errors import DataError, UsageError
from wardhouse.one_table.encoding import as_yes_or_no, events_of, indicators, why_unusable
from wardhouse.reading.any_table import AnyTable, FileForm, unnamed

# Past this, one text column would make the fits slow and empty.
_MOST_CATEGORIES_ASKED_FOR = 100
_RARE_CATEGORY = 5


@dataclass(frozen=True)
class Roles:
    """Column names as the user wrote them. Without `optional`, all other columns are."""

    outcome: str
    event: Sequence[str] = ()
    always: Sequence[str] = ()
    optional: Sequence[str] | None = None
    ignore: Sequence[str] = ()
    categories: Sequence[str] = ()
    zero_is_missing: Sequence[str] = ()


@dataclass
class Sample:
    label: str
    outcome: str
    event: str
    rows_read: int
    always: list[str]
    notes: list[str]
    X: np.ndarray = field(init=False)
    y: np.ndarray = field(init=False)
    # The names of X's columns, and the places among them of each column of the file.
    names: list[str] = field(default_factory=list)
    places: dict[str, list[int]] = field(default_factory=dict)
    # Reason: the lines that it applies to. A line may have several.
    dropped: dict[str, list[int]] = field(default_factory=dict)
    # Column: why.
    left_out: dict[str, str] = field(default_factory=dict)


def read_sample(path: Path, roles: Roles, form: FileForm) -> Sample:
    expected = [roles.outcome, *roles.always, *(roles.optional or ()), *roles.zero_is_missing]
    table = AnyTable(path, expected, form)
    roles = _as_headed(roles, table)
    named = [*roles.always, *(roles.optional or ())]
    others = table.names if roles.optional is None else [n for n in table.names if n in named]
    others = [name for name in others if name != roles.outcome and name not in roles.ignore]
    frame = table.read([roles.outcome, *others], as_text=roles.categories)
    _refuse_unreadable(frame[roles.outcome], table)
    events, event = events_of(frame[roles.outcome], roles.event, table.label)
    sample = Sample(table.label, roles.outcome, event, frame.height, [*roles.always], table.notes)

    columns = []
    for name in others:
        is_unnamed = name == unnamed(table.names.index(name))
        if reason := why_unusable(frame[name], name in named or name in roles.categories):
            if name in named:
                raise DataError(f"{table.label}: cannot use '{name}', as {reason}.")
            if not (is_unnamed and frame[name].is_null().all()):
                sample.left_out[name] = reason
        elif is_unnamed and name not in named:
            sample.left_out[name] = "it has no header"
        else:
            _refuse_unreadable(frame[name], table)
            answers = as_yes_or_no(frame[name])
            columns.append(frame[name] if answers is None else answers)
            if answers is not None and frame[name].dtype == pl.String:
                sample.notes.append(f"{name}: yes is 1 and no is 0.")
    is_kept = _complete_rows(sample, table, [events, *columns], roles.zero_is_missing)
    sample.y = events.filter(is_kept).to_numpy()
    _refuse_one_outcome(sample)
    _encode(sample, [column.filter(is_kept) for column in columns])
    return sample


def _as_headed(roles: Roles, table: AnyTable) -> Roles:
    def found(names: Sequence[str], flag: str) -> list[str]:
        # A header may itself hold a comma.
        if len(names) > 1 and (whole := ", ".join(names)) in table.names:
            return [whole]
        return list(dict.fromkeys(table.find(name, flag) for name in names))

    headed = Roles(
        table.find(roles.outcome, "--outcome"),
        roles.event,
        found(roles.always, "--always"),
        None if roles.optional is None else found(roles.optional, "--optional"),
        found(roles.ignore, "--ignore"),
        found(roles.categories, "--categories"),
        found(roles.zero_is_missing, "--zero-is-missing"),
    )
    given = [headed.outcome, *headed.always, *(headed.optional or ()), *headed.ignore]
    for name in given:
        if given.count(name) > 1:
            raise UsageError(
                f"'{name}' is in more than one of --outcome, --always, --optional and --ignore."
            )
    return headed


def _refuse_unreadable(values: pl.Series, table: AnyTable) -> None:
    if values.dtype != pl.String and (lines := table.lines.filter(values.is_nan())).len():
        raise DataError(
            f"{table.label}, line {lines[0]}, column '{values.name}': not a number, though most "
            f"of the column is ({lines.len():,} such). Correct it, list the word under --missing, "
            "or name the column under --categories or --ignore."
        )


def _complete_rows(
    sample: Sample, table: AnyTable, columns: list[pl.Series], never_zero: Sequence[str]
) -> pl.Series:
    reasons = {"wrong number of fields": table.is_ragged}
    for values in columns:
        reasons[f"{values.name} is missing"] = values.is_null() & ~table.is_ragged
        if values.name in never_zero:
            is_zero = values == ("0" if values.dtype == pl.String else 0)
            reasons[f"{values.name} is 0"] = is_zero.fill_null(False)
    for reason, applies in reasons.items():
        if applies.any():
            sample.dropped[reason] = table.lines.filter(applies).to_list()
    return ~pl.DataFrame(reasons).select(pl.any_horizontal(pl.all())).to_series()


def _refuse_one_outcome(sample: Sample) -> None:
    if 0 < sample.y.sum() < sample.y.size:
        return
    cure = ""
    if sample.dropped:
        reason, lines = max(sample.dropped.items(), key=lambda item: len(item[1]))
        cure = (
            f" Most were dropped as {reason} ({len(lines):,} rows). --ignore leaves a column out."
        )
    raise DataError(
        f"{sample.label}: {sample.y.size:,} of {sample.rows_read:,} rows are complete, and they "
        f"need both outcomes of '{sample.outcome}'.{cure}"
    )


def _encode(sample: Sample, columns: list[pl.Series]) -> None:
    encoded: list[pl.Series] = []
    for values in columns:
        parts = [values]
        if values.dtype == pl.String:
            if values.n_unique() > _MOST_CATEGORIES_ASKED_FOR:
                raise DataError(
                    f"{sample.label}: '{values.name}' is text with {values.n_unique():,} different "
                    f"values. Group them into at most {_MOST_CATEGORIES_ASKED_FOR}, or drop it."
                )
            parts, reference = indicators(values)
            if not parts:
                sample.left_out[values.name] = "it is constant"
                continue
            sample.notes.append(f"{values.name}: categories, each compared with '{reference}'.")
            if rare := sum(part.sum() < _RARE_CATEGORY for part in parts):
                sample.notes.append(
                    f"{values.name}: {rare} of them in under {_RARE_CATEGORY} rows. Misspelt?"
                )
        sample.places[values.name] = list(range(len(encoded), len(encoded) + len(parts)))
        encoded += parts
    if not encoded:
        reasons = "".join(f" {name}: {why}." for name, why in sample.left_out.items())
        raise DataError(f"{sample.label}: no column is left to predict from.{reasons}")
    sample.names = [values.name for values in encoded]
    sample.X = np.column_stack([values.to_numpy() for values in encoded])
