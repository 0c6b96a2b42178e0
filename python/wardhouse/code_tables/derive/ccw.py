"""The conditions of CMS's Chronic Conditions Data Warehouse (CCW), with their rules as numbers."""

from pathlib import Path

import polars as pl

from wardhouse.code_tables.derive.common import CodeTable, find, later_codes, read_csv

SOURCE = "CMS: Chronic Conditions Data Warehouse algorithms, 2023"

# By how a rule begins: the claims of each kind that it needs, or None where that kind is no proof.
KINDS = ["inpatient", "skilled_nursing", "home_health", "emergency", "other"]
RULES = {
    "At least 1 inpatient claim with": (1, None, None, None, None),
    "At least 1 inpatient claim OR 2 .* 1 emergency department": (1, 2, 2, 1, 2),
    "At least 1 inpatient claim OR 2": (1, 2, 2, 2, 2),
    "At least 1 inpatient/SNF/HHA claim OR 2": (1, 1, 1, 2, 2),
    "At least 1 inpatient/SNF claim OR 2": (1, 1, None, 2, 2),
    "At least 1 HOP or carrier": (None, None, None, 1, 1),
    "At least 1 inpatient, SNF, HOP or carrier": (1, 1, None, 1, 1),
    "At least 1 inpatient, HOP or carrier": (1, None, None, 1, 1),
    "(At least )?3 or more": (3, 3, 3, 3, 3),
}

# The file lacks the reference periods. These are from memory (model-labelled); the rest are 24.
MONTHS = {
    "acute_myocardial_infarction": 12,
    "cataract": 12,
    "hip_pelvic_fracture": 12,
    "pneumonia_all_cause": 12,
    "stroke_transient_ischemic_attack": 12,
    "sickle_cell_disease": 60,
}

# Shorter than CMS's column names.
NAMES = {
    "human_immunodeficiency_virus_and_or_acquired_immunodeficiency_syndrome_hiv_aids": "hiv_aids",
    "liver_disease_cirrhosis_and_other_liver_conditions_except_viral_hepatitis": "liver_disease",
}

CONDITION = pl.col("condition_column_name").replace(NAMES).alias("condition")


def tables(folder: Path) -> list[CodeTable]:
    listed = read_csv(find(folder, "cms_chronic_conditions_hierarchy*"))
    rule = pl.col("claims_qualification")
    needed = {
        f"{kind}_claims": pl.coalesce(
            pl.when(rule.str.contains(f"^{start}")).then(claims[at] or 0)
            for start, claims in RULES.items()
        ).cast(pl.Int32)
        for at, kind in enumerate(KINDS)
    }
    conditions = listed.select(
        CONDITION,
        description="condition",
        category="condition_category",
        months=pl.col("condition_column_name").replace_strict(MONTHS, default=24).cast(pl.Int32),
        **needed,
    ).unique()
    for name in conditions.filter(pl.col("other_claims").is_null())["condition"]:
        raise SystemExit(f"The rule of {name} is not one that this script knows.")
    conditions = conditions.with_columns(pl.col(*needed).replace(0, None))
    return [
        CodeTable("ccw_conditions", conditions, ["condition"], SOURCE),
        CodeTable("ccw_codes", _codes(listed), ["condition"], SOURCE),
    ]


def _codes(listed: pl.DataFrame) -> pl.DataFrame:
    system = pl.col("code_system")
    role = (
        pl.when(pl.col("inclusion_type") == "Exclude")
        .then(pl.lit("exclusion"))
        .when(system != "ICD-10-CM")
        .then(pl.lit("procedure"))
        # An inconclusive test for HIV.
        .when(pl.col("code") == "R75")
        .then(pl.lit("support"))
        .otherwise(pl.lit("diagnosis"))
    )
    systems = {"ICD-10-CM": "icd10", "ICD-10-PCS": "icd10", "HCPCS": "hcpcs"}
    rows = listed.filter(system.is_in(list(systems))).select(
        CONDITION, role=role, system=system.replace(systems), code="code"
    )
    # Its procedures count only beside a diagnosis, which is then enough alone.
    rows = rows.remove(condition="liver_disease", role="procedure")
    return pl.concat([rows, later_codes(rows.filter(pl.col("role") != "procedure"))]).unique()
