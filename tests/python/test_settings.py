import pytest

from support import run
from wardhouse.errors import UsageError
from wardhouse.settings import Settings, load_settings


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "wardhouse.yml").write_text(text)
        return load_settings(tmp_path)

    return load


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("asof: 2024-12-31", "unknown key 'asof'. Did you mean 'as_of'"),
        ("risk: {lerner: forest}", "risk: unknown key 'lerner'. Did you mean 'learner'"),
        ("as_of: 2024", "as_of: write a date as year-month-day"),
        ("as_of: 2020-01-01\ndata_start: 2021-01-01", "data_start is after as_of"),
        ("max_rejected_share: 5", "max_rejected_share: .* less than or equal to 1"),
        ("as_of: 2020-01-01\nas_of: 2021-01-01", "line 2: found duplicate key"),
        ("- as_of", "expected `key: value`"),
        ("risk: {capacity: 120%}", "risk.capacity: give a number of patients"),
        ("risk: {learner: forest, options: {tress: 5}}", "Did you mean 'trees'"),
        ("risk: {learner: forest, options: {trees: 0}}", "'trees' parameter"),
        ("cohort: {min_age: 70, max_age: 60}", "max_age is below min_age"),
        ("cohort: {diagnoses: 'E10, E11'}", "is not a code"),
        ("outcomes: [diabetis]", "Did you mean 'diabetes'"),
        ("outcomes: {both: {event: {death: true, setting: inpatient}}}", "exactly one of"),
        ("outcomes: {readmission: {horizon_months: 3}}", "always within 30 days"),
        ("outcomes: {x: {event: {diagnoses: I50, avoidable: true}}}", "only a stay is avoidable"),
        ("outcomes: {x: {event: {death: true, without_diagnoses: C}}}", "use `eligible`"),
        ("care_gaps: {hbalc: true}", "Did you mean 'hba1c'"),
        ("care_gaps: {eyes: {due: {}}}", "give procedures, measurements or both"),
    ],
)
def test_a_mistake_names_the_file_and_the_place(load, text, message):
    with pytest.raises(UsageError, match=rf"wardhouse\.yml.*{message}"):
        load(text)


def test_one_line_switches_an_outcome_on_or_off_or_changes_it(load):
    assert list(load("").active_outcomes) == ["admission", "readmission"]
    assert list(load("outcomes: [death]").active_outcomes) == ["admission", "readmission", "death"]
    outcomes = load(
        "outcomes: {readmission: no, diabetes: {horizon_months: 12, eligible: {min_age: 40}}}"
    ).active_outcomes
    assert list(outcomes) == ["admission", "diabetes"]
    assert outcomes["diabetes"].horizon_months == 12
    assert "icd10:E11" in outcomes["diabetes"].eligible.without_diagnoses


def test_care_gaps_are_switched_and_changed_as_outcomes_are(load):
    assert not any(load("care_gaps: false").care_gaps.values())
    gaps = load("care_gaps: {mammogram: off, hba1c: {eligible: {max_age: 90}}}").care_gaps
    assert [name for name, gap in gaps.items() if gap] == ["hba1c", "kidney_test"]
    assert gaps["hba1c"].eligible.max_age == 90 and "icd10:E11" in gaps["hba1c"].eligible.diagnoses


def test_settings_come_back_from_json_unchanged(load):
    settings = load("""
        as_of: 2024-06-30
        date_format: DD/MM/YYYY
        cohort: {diagnoses: [e11.9, "ICD-9:250.00"]}
        outcomes: {readmission: off, high_cost: {learner: forest, options: {sample_fraction: 1.0}}}
        risk: {capacity: 500}
        care_gaps: {mammogram: off, eyes: {due: {procedures: 92250}, every_months: 24}}
    """)
    assert settings.cohort.diagnoses == ["E119", "icd9:25000"]
    assert (
        Settings.model_validate_json(settings.model_dump_json()).model_dump()
        == settings.model_dump()
    )


def test_a_wrong_call_exits_with_2_and_no_traceback(tmp_path):
    missing = run("wardhouse", "build", tmp_path / "nowhere")
    unbuilt = run("wardhouse", "sql", "select 1", "--out", tmp_path)
    assert (missing.returncode, unbuilt.returncode) == (2, 2)
    assert "Build it first" in unbuilt.stderr and "Traceback" not in missing.stderr + unbuilt.stderr
