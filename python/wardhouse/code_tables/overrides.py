"""Lay a user's newer or national table over a shipped one."""

from pathlib import Path

import polars as pl

from wardhouse.code_tables.shipped import CodeTable, read_shipped, shipped_files
from wardhouse.errors import DataError, UsageError
from wardhouse.reading.any_table import AnyTable, FileForm
from wardhouse.reading.grid import LINE
from wardhouse.reading.names import name_key
from wardhouse.settings import Settings
from wardhouse.settings.base import suggestion

TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# Before ICD-9's dot. A spreadsheet turns 038.9 into 38.9.
ICD9_DIGITS = {"diagnosis_codes": 3, "procedure_codes": 2}


def overridden_tables(folder: Path, settings: Settings) -> dict[str, pl.DataFrame]:
    """The whole of each table that the settings change."""
    shipped, tables = shipped_files(), {}
    encoding = settings.encoding if isinstance(settings.encoding, str) else None
    for name, file in settings.code_tables.items():
        if name not in shipped:
            raise UsageError(
                f"code_tables: there is no table '{name}'. {suggestion(name, shipped)}"
            )
        if not (folder / file).is_file():
            raise UsageError(
                f"code_tables.{name}: {folder / file} is not a file. Give its path from the input "
                "folder."
            )
        table = read_shipped(shipped[name])
        tables[name] = _laid_over(table, _read(folder / file, table, encoding))
    return tables


def _is_lookup(table: CodeTable) -> bool:
    """Whether a key has one row, as a code has, or many, as a value set has."""
    return not table.rows.select(table.key).is_duplicated().any()


def _laid_over(table: CodeTable, own: pl.DataFrame) -> pl.DataFrame:
    if _is_lookup(table):
        return table.rows.update(own, on=table.key, how="full")
    return pl.concat([table.rows.join(own, on=table.key, how="anti"), own])


def _read(path: Path, table: CodeTable, encoding: str | None) -> pl.DataFrame:
    columns, is_lookup = table.rows.columns, _is_lookup(table)
    try:
        file = AnyTable(path, columns, FileForm(encoding=encoding))
    except DataError as error:
        raise DataError(str(error).replace("--encoding", "`encoding` in wardhouse.yml")) from None
    headers = {name_key(header): header for header in file.names}
    found = {name: headers[name_key(name)] for name in columns if name_key(name) in headers}
    needed = table.key if is_lookup else columns
    if not found.keys() >= set(needed) or len(found) == len(table.key) < len(columns):
        others = [name for name in columns if name not in needed]
        raise DataError(
            f"{file.label}: code_tables.{table.name} needs the columns {', '.join(needed)}"
            + (f", and any of {', '.join(others)}." if others else ".")
        )
    texts = file.read(list(found.values()), as_text=found.values())
    rows = texts.select(**{name: pl.col(header) for name, header in found.items()})
    rows = rows.with_columns(file.lines.alias(LINE))

    def refuse(is_wrong: pl.Expr | pl.Series, problem: str) -> None:
        for line in rows.filter(is_wrong)[LINE].head(1):
            raise DataError(f"{file.label}, line {line}: {problem}.")

    refuse(file.is_ragged, "wrong number of fields. Put quotes round text that holds the separator")
    # How a code is read depends on its system.
    for name in sorted(found, key=lambda name: name != "system"):
        if name in table.key:
            refuse(pl.col(name).is_null(), f"{name} is missing")
        value, form = _as_shipped(name, table)
        refuse(pl.col(name).is_not_null() & value.is_null(), f"{name} must be {form}")
        rows = rows.with_columns(value.alias(name))
    rows = rows.unique(list(found), keep="first", maintain_order=True)
    if is_lookup:
        refuse(
            ~pl.struct(table.key).is_first_distinct(),
            f"this {' and '.join(table.key)} is also above, with other values. Keep one",
        )
    return rows.select(*found)


def _as_shipped(name: str, table: CodeTable) -> tuple[pl.Expr, str]:
    """A column as the staged data would join it, null where unreadable, and its form in words."""
    schema = table.rows.schema
    text, kind = pl.col(name), schema[name]
    if kind == pl.Boolean:
        return text.str.to_lowercase().replace_strict(TRUTH, default=None), "true or false"
    if kind != pl.String:
        form = "a whole number" if kind.is_integer() else "a number such as 0.25"
        return text.cast(kind, strict=False), form
    if name == "system":
        lower = text.str.to_lowercase()
        return lower.str.replace(r"^icd[-_ ]?(9|10)[-_ ]?(cm|pcs|gm|am|ca)?$", "icd$1"), "text"
    if name == "code":
        upper = text.str.to_uppercase()
        if digits := ICD9_DIGITS.get(table.name):
            parts = upper.str.split_exact(".", 1).struct
            whole = parts[0].str.zfill(digits) + parts[1].fill_null("")
            upper = pl.when(pl.col("system") == "icd9").then(whole).otherwise(upper)
        is_icd = pl.col("system").is_in(["icd9", "icd10"]) if "system" in schema else pl.lit(True)
        return pl.when(is_icd).then(upper.str.replace_all(r"[. *+†-]", "")).otherwise(upper), "text"
    if name == "product_ndc":
        parts = text.str.extract_groups(r"^(\d{4,5})-(\d{3,4})$").struct
        padded = parts[0].str.zfill(5) + parts[1].str.zfill(4)
        return pl.coalesce(padded, text.str.extract(r"^(\d{9})$")), "9 digits, or as 0071-0155"
    return (text.str.strip_suffix(".0") if name == "ccs" else text), "text"
