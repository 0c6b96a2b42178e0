"""Check what the build was asked for, and hand the settings to SQL as tables."""

import json
from typing import Any

import duckdb
import polars as pl

from wardhouse.errors import UsageError
from wardhouse.pipeline.build import Build, current_build, step
from wardhouse.reading.layout import load_layout
from wardhouse.rows import Row
from wardhouse.settings import Settings, load_settings
from wardhouse.settings.outcomes import READMISSION, Outcome
from wardhouse.storage.models import StoredModels, stored_models
from wardhouse.storage.warehouse import open_warehouse

# What the demo shows beyond the defaults.
DEMO_SETTINGS = {
    "outcomes": ["diabetes"],
    "dimensions": {"patients": ["income"], "coverage": ["region"]},
    "currency": "USD",
    "programme": {
        "name": "care management (made up for the demo)",
        "cost_per_patient": 600,
        "effect": "measured",
        "budget": 300_000,
    },
}

OUTCOME_COLUMNS = {
    "outcome": pl.String,
    "is_at_discharge": pl.Boolean,
    "horizon_months": pl.Int32,
    "setting": pl.String,
    "admission_type": pl.String,
    "is_avoidable": pl.Boolean,
    "has_births_apart": pl.Boolean,
    "washout_months": pl.Int32,
    "is_death": pl.Boolean,
    "cost_percentile": pl.Float64,
    "min_age": pl.Int32,
    "max_age": pl.Int32,
    "min_cover_months": pl.Int32,
    "needs_cohort_diagnosis": pl.Boolean,
    "needs_own_diagnosis": pl.Boolean,
}

CARE_GAP_COLUMNS = {
    **dict.fromkeys(["measure", "description", "sex"], pl.String),
    **dict.fromkeys(["min_age", "max_age", "every_months"], pl.Int32),
    **dict.fromkeys(["role", "system", "code"], pl.String),
}


@step
def settings_table(session: duckdb.DuckDBPyConnection) -> pl.DataFrame:
    """One row: the settings that SQL reads as columns, and all of them as JSON."""
    build = current_build()
    layout = load_layout(build.layout, build.project)
    if build.input and not build.input.exists():
        raise UsageError(f"{build.input} does not exist. Give the folder that holds your tables.")
    if build.is_demo and not build.config:
        settings = Settings.model_validate(DEMO_SETTINGS)
    else:
        settings = load_settings(build.input_dir, build.config)
    settings.costs.check_attributes(settings.attributes)
    with session.cursor() as cursor:
        _check_output(build, cursor)
    stored = StoredModels({}, is_demo=False)
    if build.models:
        stored = stored_models(session, build.models, build.workspace.scratch)
        settings = _with_stored_models(settings, stored, build)
    if settings.programme:
        settings.programme.require_its_outcome(settings.active_outcomes)
    return pl.select(
        as_of=pl.lit(settings.as_of, pl.Date),
        data_start=pl.lit(settings.data_start, pl.Date),
        overlapping_files=pl.lit(settings.overlapping_files, pl.String),
        currency=pl.lit(settings.currency, pl.String),
        training_years=pl.lit(settings.risk.training_years),
        has_demo_models=pl.lit(stored.is_demo and not build.is_demo),
        keeps_written_drugs=pl.lit(any(map(_knows_drugs_as_written, stored.rows.values()))),
        has_shifted_dates=pl.lit(bool(layout.meta.get("shifted_dates"))),
        programme_name=pl.lit(settings.programme and settings.programme.name, pl.String),
        holdout_share=pl.lit(settings.holdout.share, pl.Float64),
        holdout_seed=pl.lit(settings.holdout.seed),
        settings=pl.lit(settings.model_dump_json()),
    ).with_columns(
        **{
            column: pl.lit(value)
            for task, (_, section) in settings.task_sections.items()
            for column, value in section.sql_columns(task in stored.rows).items()
        },
    )


def stored_settings(table: Any) -> Settings:
    """The settings that the working copy was loaded with, which a `--select` run must keep to."""
    return Settings.model_validate_json(table.pl()["settings"].item())


def outcomes_table(table: Any) -> pl.DataFrame:
    settings = stored_settings(table)
    rows = [_outcome_row(*named, settings) for named in settings.active_outcomes.items()]
    return pl.DataFrame(rows, schema=OUTCOME_COLUMNS)


def code_lists_table(table: Any) -> pl.DataFrame:
    settings = stored_settings(table)
    rows = [
        (name, role, *_system_and_code(code))
        for name, outcome in settings.active_outcomes.items()
        for role, codes in {
            "diagnoses": outcome.event.diagnoses,
            "main_diagnoses": outcome.event.main_diagnoses,
            "procedures": outcome.event.procedures,
            "without_diagnoses": outcome.event.without_diagnoses,
            "without_procedures": outcome.event.without_procedures,
            "cohort": settings.cohort.diagnoses,
            "eligible": outcome.eligible.diagnoses,
            "excluded": settings.cohort.without_diagnoses + outcome.eligible.without_diagnoses,
        }.items()
        for code in codes
    ]
    schema = dict.fromkeys(["outcome", "role", "system", "code"], pl.String)
    return pl.DataFrame(rows, schema=schema, orient="row")


def care_gaps_table(table: Any) -> pl.DataFrame:
    rows = [
        (name, gap.description or name, who.sex, who.min_age, who.max_age, gap.every_months, *item)
        for name, gap in stored_settings(table).care_gaps.items()
        if gap and (who := gap.eligible)
        for item in [
            *(("measurements", None, words) for words in gap.due.measurements),
            *(
                (role, *_system_and_code(code))
                for role, codes in {
                    "procedures": gap.due.procedures,
                    "diagnoses": who.diagnoses,
                    "without_diagnoses": who.without_diagnoses,
                    "without_procedures": who.without_procedures,
                }.items()
                for code in codes
            ),
        ]
    ]
    return pl.DataFrame(rows, schema=CARE_GAP_COLUMNS, orient="row")


def _system_and_code(written: str) -> tuple[str | None, str]:
    system, _, code = written.rpartition(":")
    return system or None, code


def _outcome_row(name: str, outcome: Outcome, settings: Settings) -> dict[str, Any]:
    cohorts = settings.cohort, outcome.eligible
    return {
        "outcome": name,
        "is_at_discharge": name == READMISSION,
        "horizon_months": outcome.horizon_months,
        "setting": outcome.event.setting,
        "admission_type": outcome.event.admission_type,
        "is_avoidable": outcome.event.avoidable,
        "has_births_apart": (
            name != READMISSION
            and outcome.event.setting == "inpatient"
            and not outcome.event.is_obstetric
        ),
        "washout_months": outcome.washout_months if outcome.is_onset(settings.cohort) else 0,
        "is_death": outcome.event.death,
        "cost_percentile": outcome.event.cost_percentile,
        "min_age": max(cohort.min_age for cohort in cohorts),
        "max_age": min((c.max_age for c in cohorts if c.max_age is not None), default=None),
        "min_cover_months": max(cohort.min_cover_months for cohort in cohorts),
        "needs_cohort_diagnosis": bool(settings.cohort.diagnoses),
        "needs_own_diagnosis": bool(outcome.eligible.diagnoses),
    }


def _check_output(build: Build, cursor: duckdb.DuckDBPyConnection) -> None:
    """Refuse now what would otherwise stop the build only at its end."""
    workspace = build.workspace
    if not workspace.warehouse.exists():
        return
    with open_warehouse(cursor, workspace.warehouse, workspace.scratch) as published:
        if build.is_demo and not published.is_demo:
            raise UsageError(
                f"{workspace.warehouse} holds your data, and a build with no input would replace "
                "it with the demo. Name the input, or choose another output folder."
            )


def _with_stored_models(settings: Settings, stored: StoredModels, build: Build) -> Settings:
    """With --models, what the user leaves out is as it was when the models were trained."""
    own_sections = settings.task_sections
    # Models may date from different builds. One in use outranks one kept, and a task's own section
    # outranks another's copy.
    rows = sorted(stored.rows.values(), key=lambda r: (r["task"] in own_sections, r["is_in_use"]))
    sections = {key: part for row in rows for key, part in json.loads(row["settings"]).items()}
    trained = Settings.model_validate(sections)
    changes = {key: getattr(trained, key) for key in sections.keys() - settings.model_fields_set}
    for task in own_sections.keys() & stored.rows.keys():
        key, section = own_sections[task]
        changes.setdefault(key, section.keeping_to(getattr(trained, key)))
    settings = settings.model_copy(update=changes)
    for name, row in stored.rows.items():
        if row["is_in_use"] and name in settings.active_outcomes and is_redefined(row, settings):
            raise UsageError(
                f"The {name} model in {build.models} was trained for another event, horizon or "
                "cohort than the settings give. Remove `cohort` and `outcomes` from them, or build "
                "without --models."
            )
    return settings


def _knows_drugs_as_written(model: Row) -> bool:
    """A model from before the code tables knows an NDC by its number, and would miss its name."""
    return model["is_in_use"] and "code_tables" not in json.loads(model["settings"])


def is_redefined(model: Row, settings: Settings) -> bool:
    """Whether this row of ml.models predicts something other than its task now asks for."""
    trained = Settings.model_validate_json(model["settings"])
    return settings.definition_of(model["task"]) != trained.definition_of(model["task"])
