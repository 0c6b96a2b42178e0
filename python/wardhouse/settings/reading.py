"""Settings that say how to read the user's files."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, ValidationError, ValidationInfo, WrapValidator, field_validator

from wardhouse.settings.base import Names, Section

AttributeKind = Literal["number", "category"]
DecimalMark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd", "excel", "sas", "unix"]


def _date_order(written: Any) -> str:
    """`dmy` for `%d/%m/%Y`, `DD/MM/YYYY` and `dmy` alike. A time after the date is ignored."""
    if (name := str(written).lower()) in get_args(DateOrder):
        return name
    text = re.sub(r"%[bh]", "m", str(written).lower()).replace("%f", "ymd").replace("iso", "ymd")
    for word in ("day", "month", "mon", "year"):
        text = text.replace(word, word[0])
    order = "".join(dict.fromkeys(re.findall("[dmy]", text)))
    if order not in get_args(DateOrder):
        raise ValueError(
            "write dmy, mdy or ymd, a pattern such as DD/MM/YYYY, "
            "or for numbers of days excel, sas or unix."
        )
    return order


def known_encoding(name: Any) -> str:
    try:
        "".encode(str(name))
    except LookupError:
        raise ValueError(
            f"unknown encoding '{name}'. Common ones are utf-8, cp1252, cp1251, cp1257 and gb18030."
        ) from None
    return str(name)


def _decimal_mark(mark: Any) -> str:
    if mark not in get_args(DecimalMark):
        raise ValueError('write "." or ",", with the quotes.')
    return str(mark)


_CHECKS = {"date_format": _date_order, "encoding": known_encoding, "decimal_mark": _decimal_mark}


class Constant(Section):
    constant: str = Field(description="The value of the column in every row.")


class Joined(Section):
    join: list[str] = Field(description="Headers whose values, with `-` between, make one id.")


def _known_mapping(written: Any, parse: Callable[[Any], Any]) -> Any:
    try:
        return parse(written)
    except ValidationError:
        raise ValueError(
            "write a header, a list of headers, `{join: [HEADERS]}` or `{constant: VALUE}`."
        ) from None


ColumnMapping = Annotated[str | list[str] | Joined | Constant, WrapValidator(_known_mapping)]


class ReadingSettings(Section):
    format: str | None = Field(
        default=None, description="The layout of the files, so that no command needs `--format`."
    )
    files: dict[str, Names] = Field(
        default={}, description="Table: your file names or patterns, relative to the input folder."
    )
    columns: dict[str, dict[str, ColumnMapping]] = Field(
        default={},
        description="Table, then column: your header, a list of them, `{join: [...]}` or "
        "`{constant: VALUE}`.",
    )
    file_columns: dict[str, dict[str, ColumnMapping]] = Field(
        default={},
        description="File name or pattern, then column: as `columns`, for those files alone.",
    )
    values: dict[str, dict[str, dict[str, Names]]] = Field(
        default={}, description="Table, then column, then value: your spellings of it."
    )
    attributes: dict[str, Names] = Field(
        default={}, description="Table: extra columns to load and use as features."
    )
    attribute_kinds: dict[str, dict[str, AttributeKind]] = Field(
        default={}, description="Table, then attribute: `number` or `category`."
    )
    dimensions: dict[str, Names] = Field(
        default={},
        description="`patients` or `coverage`: extra columns to cut results and audit models by. "
        "They are never features.",
    )
    max_unmatched_share: float = Field(
        default=0.5,
        ge=0,
        le=1,
        description="The build stops when a larger share of a file's patient or visit ids match "
        "nothing.",
    )
    encoding: str | dict[str, str] | None = Field(
        default=None,
        description="The code page of files that are not Unicode, for all tables or by table.",
    )
    date_format: DateOrder | dict[str, DateOrder] | None = Field(
        default=None,
        description="The order of day, month and year, or whose numbers of days they are "
        "(`excel`, `sas`, `unix`), for all tables or by table.",
    )
    decimal_mark: DecimalMark | dict[str, DecimalMark] | None = Field(
        default=None, description="`.` or `,`, for all tables or by table."
    )

    @field_validator(*_CHECKS, mode="before")
    @classmethod
    def _check_once_or_by_table(cls, given: Any, info: ValidationInfo) -> Any:
        check = _CHECKS[str(info.field_name)]
        if isinstance(given, dict):
            return {table: check(value) for table, value in given.items()}
        return None if given is None else check(given)
