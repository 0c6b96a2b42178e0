from dataclasses import replace

import duckdb
import pytest

from wardhouse.errors import DataError, UsageError
from wardhouse.quality.gate import require_passed
from wardhouse.quality.rejections import WorkingTables, rejection_results
from wardhouse.quality.suites import load_suites
from wardhouse.quality.validation import validate

BETWEEN = "type: expect_column_values_to_be_between"


@pytest.fixture
def check(tmp_path):
    def check(*expectations):
        entries = ", ".join(f"{{{entry}}}" for entry in expectations)
        (tmp_path / "marts.stays.yml").write_text(f"expectations: [{entries}]")
        with duckdb.connect() as connection:
            connection.execute("create schema marts")
            connection.execute(
                "create table marts.stays as select unnest([1, 2, 4242, 4242]) as days"
            )
            return validate(connection, load_suites(tmp_path, ready={"stays"}))

    return check


def test_a_failure_names_the_table_the_column_and_the_rows_but_no_value(check, tmp_path):
    results = check(f"{BETWEEN}, kwargs: {{column: days, max_value: 9}}")
    with pytest.raises(DataError, match=r"marts\.stays, days \(2 rows\): .*max value 9") as error:
        require_passed(results, tmp_path)
    assert "4242" not in str(results.rows()) and "expect_" not in str(error.value)


def test_a_warning_is_recorded_and_passes(check, tmp_path):
    results = check(
        f"{BETWEEN}, kwargs: {{column: days, max_value: 9}}, severity: warning",
        f"{BETWEEN}, kwargs: {{column: days, min_value: 1}}",
    )
    assert results["success"].to_list() == [False, True]
    require_passed(results, tmp_path)


def test_a_check_that_cannot_run_stops_the_build_even_as_a_warning(check, tmp_path):
    results = check(f"{BETWEEN}, kwargs: {{column: nights, max_value: 9}}, severity: warning")
    with pytest.raises(DataError, match=r"nights: .*no such column.*marts.stays.yml"):
        require_passed(results, tmp_path)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (
            "type: expect_column_values_to_be_betwen",
            "Did you mean 'expect_column_values_to_be_between'",
        ),
        (f"{BETWEEN}, kwargs: {{max_value: 9}}", "column: field required"),
    ],
)
def test_a_mistake_in_a_suite_names_its_place(check, entry, message):
    with pytest.raises(UsageError, match=rf"marts\.stays\.yml, expectation 1: .*{message}"):
        check(entry)


def rejections(settings, reason):
    """The gate's result on 100 visits, of which one is rejected for each of `settings`."""
    with duckdb.connect() as db:
        db.execute("create schema quality; create schema input; create schema reference")
        db.execute(
            "create table input.input_visits as select unnest($1::text[]) as setting, "
            "'visits.csv' as source_file, unnest(range(12, 12 + len($1))) as source_line",
            [settings],
        )
        db.execute(
            "create table quality.rejected_rows as select 'visits' as source_table, ? as reason, "
            "source_file as file, source_line as line, 1 as row_count from input.input_visits",
            [reason],
        )
        db.execute("""
            create table reference.spellings as select 'setting' as field, 'inpatient' as value;
            create table quality.reconciliation as
            select 'visits' as source_table, 100 as rows_read, 0 as rows_not_final,
                100 - count(*) as rows_kept, count(*) as rows_rejected from quality.rejected_rows
        """)
        tables = replace(WorkingTables.on_duckdb(db), has_encounters=False)
        return rejection_results(tables, 0.05).row(0, named=True)


@pytest.mark.parametrize(("rejected", "passes"), [(5, True), (6, False)])
def test_more_than_the_rejected_share_fails_with_the_first_place(rejected, passes):
    result = rejections(["inpatient"] * rejected, "after death")
    assert result["success"] is passes
    assert passes or "6 × after death (first at visits.csv, line 12)" in result["detail"]


def test_unknown_spellings_are_listed_with_the_setting_that_maps_them():
    detail = rejections(["01"] * 30 + ["O\x1b"] * 70, "setting is not a known spelling")["detail"]
    assert "70 × 'O\\x1b', 30 × '01'" in detail and "max_rejected_share" not in detail
    assert "values: {visits: {setting: {inpatient: [...]}}}" in detail


def test_values_that_may_be_names_are_not_listed():
    names = [f"Smith {number}" for number in range(100)]
    detail = rejections(names, "setting is not a known spelling")["detail"]
    assert "Smith" not in detail and "columns: {visits: {setting" in detail
