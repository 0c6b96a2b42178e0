"""The value sets of readmissions, avoidable admissions and adherence."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl
from ruamel.yaml import YAML

from wardhouse.code_tables.derive.common import CodeTable, find, later_codes, read_csv
from wardhouse.code_tables.shipped import DATA

Codes = list[tuple[str, str, str, str]]

LABELLED = YAML(typ="base").load(Path(__file__).with_suffix(".yml"))

# Ours by AHRQ's names, less their ending.
PQI_SETS = {
    "cardiac": "cardiac_procedure",
    "immunocompromised_state": "immunocompromised",
    "mdc_14_principal": "obstetric",
    "diabetes_with_short-term_complications": "pqi_01",
    "diabetes_with_long-term_complications": "pqi_03",
    "asthma": "asthma",
    "chronic_obstructive_pulmonary_disorder": "copd",
    "cystic_fibrosis_and_anomalies_of_the_respiratory_system": "respiratory_anomaly",
    "exclusion_dialysis_access": "dialysis_access",
    "exclusion_kidney_disease": "kidney_disease",
    "hypertension": "pqi_07",
    "heart_failure": "pqi_08",
    "community_acquired_bacterial_pneumonia": "pqi_11",
    "sickle_cell_anemia_or_hb-s_disease": "sickle_cell",
    "kidney_or_urinary_tract_disorder": "urinary_disorder",
    "urinary_tract_infection": "pqi_12",
    "uncontrolled_diabetes": "pqi_14",
    "diabetes": "diabetes",
    "lower-extremity_amputation": "amputation",
    "traumatic_amputation_of_the_lower_extremity": "traumatic_amputation",
}
COHORT_EXCLUSIONS = {"Cancer": "cancer", "Psych": "psychiatric", "Rehab": "rehabilitation"}
# CMS lists these heart and urinary operations code by code in ICD-10-PCS, and by group in ICD-9.
PLANNED_ICD9_GROUPS = ["49", "112"]


def tables(folder: Path) -> list[CodeTable]:
    labelled = [
        row
        for kind, sets in LABELLED["codes"].items()
        for value_set, systems in sets.items()
        for system, codes in systems.items()
        for row in _rows(value_set, kind, system, codes.split())
    ]
    codes = pl.DataFrame(
        _readmission_codes(folder) + _pqi_codes(folder) + labelled,
        schema=["value_set", "kind", "system", "code"],
        orient="row",
    )
    return [
        CodeTable(
            "measure_codes",
            pl.concat(
                [codes, later_codes(codes.filter(kind="diagnosis", system="icd10"))]
            ).unique(),
            ["value_set"],
            "CMS: hospital-wide readmission value sets, 2023. AHRQ: PQI value sets, version "
            "unstated. ICD-9: by CMS's equivalence mappings, or model-labelled",
        ),
        CodeTable(
            "adherence_drugs",
            _drugs(folder),
            ["name"],
            "Ingredients are model-labelled. Brands: FDA, NDC Directory, August 2019",
        ),
    ]


def _rows(value_set: str, kind: str, system: str, codes: Iterable[str]) -> Codes:
    return [(value_set, kind, system, code.strip()) for code in codes]


def _readmission_codes(folder: Path) -> Codes:
    def listed(name: str, *wanted: pl.Expr) -> pl.Series:
        return read_csv(find(folder, f"readmissions__{name}.csv*")).filter(True, *wanted)[:, 0]

    acute = listed("acute_diagnosis_icd_10_cm")
    # An ICD-9 code is acute if most of its equivalents are.
    acute_icd9 = (
        read_csv(find(folder, "icd9toicd10cmgem*"))
        .group_by("icd9cm")
        .agg(is_acute=pl.col("icd10cm").is_in(acute.implode()).mean() > 0.5)
        .filter("is_acute")["icd9cm"]
    )
    planned_icd9 = pl.read_parquet(DATA / "procedure_codes.parquet").filter(
        pl.col("ccs").is_in(PLANNED_ICD9_GROUPS), system="icd9"
    )["code"]
    is_surgical = pl.col("specialty_cohort") == "Surgery/Gynecology"
    diagnoses = {
        ("always_planned_diagnosis", "ccs"): listed("always_planned_ccs_diagnosis_category"),
        ("acute_diagnosis", "ccs"): listed("acute_diagnosis_ccs"),
        ("acute_diagnosis", "icd10"): acute,
        ("acute_diagnosis", "icd9"): acute_icd9,
        **{
            (f"{name}_diagnosis", "ccs"): listed(
                "exclusion_ccs_diagnosis_category", pl.col("exclusion_category").str.contains(word)
            )
            for word, name in COHORT_EXCLUSIONS.items()
        },
    }
    maybe = "potentially_planned_procedure"
    procedures = {
        ("always_planned_procedure", "ccs"): listed("always_planned_ccs_procedure_category"),
        (maybe, "ccs"): listed("potentially_planned_ccs_procedure_category"),
        (maybe, "icd10"): listed("potentially_planned_icd_10_pcs"),
        (maybe, "icd9"): planned_icd9,
        ("surgery", "ccs"): listed("specialty_cohort", is_surgical),
        ("surgery", "icd10"): listed("surgery_gynecology_cohort"),
        ("surgery", "icd9"): planned_icd9,
    }
    return [
        row
        for kind, sets in {"diagnosis": diagnoses, "procedure": procedures}.items()
        for (value_set, system), codes in sets.items()
        for row in _rows(value_set, kind, system, codes)
    ]


def _pqi_codes(folder: Path) -> Codes:
    name = pl.col("value_set_name")
    return (
        read_csv(find(folder, "pqi__value_sets*"))
        .select(
            value_set=name.str.replace("_(diagnosis|procedure)_codes$", "").replace_strict(
                PQI_SETS, default=None
            ),
            kind=name.str.extract("_(procedure)_codes$").fill_null("diagnosis"),
            system=pl.lit("icd10"),
            code="code",
        )
        .drop_nulls("value_set")
        .rows()
    )


def _drugs(folder: Path) -> pl.DataFrame:
    """Each ingredient under its own name, and under each brand that always holds it."""
    named = pl.DataFrame(
        [
            (drug_class, names.split("/")[0], name)
            for drug_class, ingredients in LABELLED["drugs"].items()
            for names in ingredients.split()
            for name in names.split("/")
        ],
        schema=["drug_class", "ingredient", "name"],
        orient="row",
    )
    products = (
        read_csv(find(folder, "product.txt*"), separator="\t", quote_char=None)
        .filter(PRODUCTTYPENAME="HUMAN PRESCRIPTION DRUG")
        .select(
            brand=pl.col("PROPRIETARYNAME").str.to_lowercase().str.extract("^([a-z]{4,})"),
            name=pl.col("SUBSTANCENAME").str.to_lowercase().str.extract_all("[a-z]+").list.unique(),
        )
        .drop_nulls()
        .with_columns(products=pl.len().over("brand"))
        .explode("name")
    )
    brands = (
        products.filter(pl.len().over("brand", "name") == pl.col("products"))
        # A generic's first word is a substance, which is also sold alone.
        .join(products.select(brand="name"), on="brand", how="anti")
        .join(named, on="name")
        .select("drug_class", "ingredient", name="brand")
    )
    return pl.concat([named, brands]).unique()
