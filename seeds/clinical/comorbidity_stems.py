"""Writes comorbidity_stems.csv. Run it after any change to comorbidity_codes.csv.

    python seeds/clinical/comorbidity_stems.py CMS32_DESC_LONG_DX.txt icd10cm-tabular.xml.gz

The arguments are CMS's list of ICD-9-CM diagnoses and NCHS's ICD-10-CM tabular list.
"""

import gzip
import sys
from pathlib import Path
from xml.etree import ElementTree

import polars as pl

SEEDS = Path(__file__).parent


def seed(name: str) -> pl.DataFrame:
    return pl.read_csv(SEEDS / f"{name}.csv", infer_schema=False)


def full_codes(icd9_list: Path, icd10_tabular: Path) -> pl.DataFrame:
    icd9 = [line.split()[0] for line in icd9_list.read_text(encoding="latin-1").splitlines()]
    with gzip.open(icd10_tabular) as tabular:
        icd10 = [
            entry.findtext("name", "").replace(".", "")
            for entry in ElementTree.parse(tabular).iter("diag")
            if entry.find("diag") is None
        ]
    # A category that only the WHO edition has, such as E14, must be listed with every digit.
    listed = set(seed("comorbidity_codes").filter(system="icd10")["code_prefix"].str.head(3))
    only_who = listed - {code[:3] for code in icd10}
    icd10 += [f"{category}{digit}" for category in only_who for digit in range(10)]
    return pl.concat(
        pl.DataFrame({"system": system, "code": codes})
        for system, codes in {"icd9": icd9, "icd10": icd10}.items()
    )


def stems(codes: pl.DataFrame) -> pl.DataFrame:
    code, key = pl.col("code"), ["scale", "condition", "system", "stem"]
    starts = pl.concat(codes.with_columns(stem=code.str.head(n)) for n in (3, 4, 5)).unique()
    lists = seed("comorbidity_codes").rename({"code_prefix": "stem"})
    found = starts.join(lists, on=["system", "stem"]).select("system", "code", "scale", "condition")
    # Whoever has the graver of two conditions has the milder too.
    milder = found.rename({"condition": "superseded_by"}).join(
        seed("comorbidities"), on=["scale", "superseded_by"]
    )
    implied = pl.concat([found, milder.select(found.columns)]).unique()
    children = starts.filter(pl.col("stem") != code).with_columns(
        child_count=pl.len().over("system", "stem")
    )
    shared = (
        children.join(implied, on=["system", "code"])
        .filter(pl.len().over(key) == pl.col("child_count"))
        .select(key)
        .unique()
    )
    listed = pl.concat(
        shared.join(lists, left_on=[*key[:3], pl.col("stem").str.head(n)], right_on=key, how="semi")
        for n in (3, 4, 5)
    )
    superseded = shared.join(seed("comorbidities"), on=key[:2]).join(
        shared, left_on=["scale", "superseded_by", "system", "stem"], right_on=key, how="semi"
    )
    return shared.join(pl.concat([listed, superseded.select(key)]), on=key, how="anti").sort(key)


if __name__ == "__main__":
    stems(full_codes(*map(Path, sys.argv[1:]))).write_csv(SEEDS / "comorbidity_stems.csv")
