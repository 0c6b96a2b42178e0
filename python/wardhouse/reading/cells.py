"""From cells to fields: the user's spellings, missing markers and ids that were damaged."""

import polars as pl

from wardhouse.errors import DataError
from wardhouse.reading.grid import LINE, RAGGED, cell, typed
from wardhouse.reading.header import Field
from wardhouse.reading.layout import Column
from wardhouse.reading.plan import TablePlan
from wardhouse.reading.vocabulary import word_list

_ROUNDED_ID = r"^[0-9](?:[.,][0-9]+[eE]\+?|[eE]\+)[0-9]{2,3}$"
# A float holds 15 digits exactly.
_TOO_LONG_FOR_A_FLOAT = r"^[0-9]{16,}$"
_TOO_LONG_AND_A_FLOAT = r"^[0-9]{16,}[.,]0+$"
# As pandas writes whole numbers in a column with gaps. Three zeros could be a thousand.
_WHOLE_FLOAT = r"^(-?(?:0|[1-9][0-9]{0,14}))[.,](?:0{1,2}|0{4,})$"
_MONTH, _YEAR = "(0?[1-9]|1[0-2])", "((?:19|20)[0-9]{2})"
_MONTH_SHAPES = {
    rf"^{_YEAR}(?:[-/.mM]{_MONTH}|(0[1-9]|1[0-2])(?:\.0)?)$": "${1}-${2}${3}-01",
    rf"^{_MONTH}[-/.]{_YEAR}$": "${2}-${1}-01",
    r"^(\p{L}{3,9})[-/ ]?([0-9]{4}|[0-9]{2})$": "1 ${1} ${2}",
}


def typed_key(field: Field) -> str:
    """A batch column: true where the file stored the field as a number."""
    return f"typed {field.key}"


def read_fields(batch: pl.DataFrame, fields: list[Field], plan: TablePlan) -> pl.DataFrame:
    if batch[RAGGED].any():
        batch = batch.with_columns(
            pl.when(~pl.col(RAGGED))
            .then(pl.col({cell(field.position) for field in fields}))
            .name.keep()
        )
    return batch.select(
        LINE,
        RAGGED,
        *(_value(batch, field, plan, fields).alias(field.key) for field in fields),
        *(
            (pl.col(flag) if flag in batch.columns else pl.lit(False)).alias(typed_key(field))
            for field in fields
            for flag in [typed(field.position)]
        ),
    )


def refuse_rounded_ids(label: str, batch: pl.DataFrame, fields: list[Field]) -> None:
    for field in fields:
        if field.column.kind != "id":
            continue
        ids, is_typed = batch[field.key], batch[typed_key(field)]
        rounded = ids.str.contains(f"{_ROUNDED_ID}|{_TOO_LONG_AND_A_FLOAT}")
        if is_typed.any():
            rounded |= is_typed & ids.str.contains(_TOO_LONG_FOR_A_FLOAT)
        if rounded.any():
            raise DataError(
                f"{label}, line {batch[LINE].filter(rounded)[0]}, column '{field.header}': long "
                "ids were stored as rounded numbers, so different ids may now be equal. Export "
                "again with this column as text."
            )


def _value(batch: pl.DataFrame, field: Field, plan: TablePlan, fields: list[Field]) -> pl.Expr:
    text, cells = pl.col(cell(field.position)), batch[cell(field.position)]
    if field.column.kind == "text" and (cells.str.len_bytes() > cells.str.len_chars()).any():
        # Words that look the same must be the same, or one drug would count as two.
        text = text.str.normalize("NFC").str.replace_all("[\xa0\u202f]", " ")
    folded = text.fill_null("").str.to_lowercase()
    if field.column.choices and cells.str.contains(r"\.$|[^ -~]").any():
        # One of a few known words, typed in full-width letters or with a full stop.
        text = text.str.normalize("NFKC").str.replace(r"^([\p{L} ]+)\.$", "${1}")
    if field.column.is_whole and cells.str.contains_any([".0", ",0"]).any():
        text = text.str.replace(_WHOLE_FLOAT, "${1}")
    if spellings := plan.spellings.get(field.column.name):
        # The spelling `1` stands for `1.0` too, unless that is a code or a spelling of its own.
        if field.column.is_whole or field.column.kind == "text":
            whole = folded.str.replace(_WHOLE_FLOAT, "${1}")
            folded = pl.when(folded.is_in(list(spellings))).then(folded).otherwise(whole)
        mapped = folded.replace_strict(spellings, default=text, return_dtype=pl.String)
        text = pl.when(~pl.col(RAGGED)).then(mapped)
    if field.column.kind == "month":
        years = [other for other in fields if other.column.name == field.column.year_in]
        text = _first_of_month(text, _value(batch, years[0], plan, fields) if years else None)
    return pl.when(~text.is_in(_missing_markers(field.column))).then(text)


def _first_of_month(text: pl.Expr, year: pl.Expr | None) -> pl.Expr:
    """A month in a shape that dates have. A whole date stays as it is."""
    if year is not None:
        is_bare = text.str.contains(rf"^(?:{_MONTH}(?:\.0)?|\p{{L}}{{3,9}})$")
        month = text.str.strip_suffix(".0")
        text = pl.when(is_bare).then(pl.format("{}-{}", month, year)).otherwise(text)
    for shape, day in _MONTH_SHAPES.items():
        text = text.str.replace(shape, day)
    return text


def _missing_markers(column: Column) -> list[str]:
    words = word_list("cells")
    markers = words["missing"] + (words["missing_unless_text"] if column.kind != "text" else [])
    kept = {marker.lower() for marker in column.not_missing}
    # Listing the cases is much cheaper than lowering every cell.
    return [
        form
        for marker in markers
        if marker.lower() not in kept
        for form in {marker, marker.lower(), marker.upper(), marker.title()}
    ]
