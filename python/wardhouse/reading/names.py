"""Comparing headers and file names as people write them."""

import re
import unicodedata

import polars as pl


def name_key(name: str) -> str:
    """The same for `Patient ID`, `patient_id` and `PatientId`."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[^\w%]|_", "", folded) or folded.strip()


def name_keys(names: pl.Expr) -> pl.Expr:
    """`name_key` for a column of names."""
    return names.str.normalize("NFKC").str.to_lowercase().str.replace_all(r"[^\w%]|_", "")
