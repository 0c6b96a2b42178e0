"""What the demo's report and summary say."""

import re
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest
from pytest import approx

from report_page import Report, number
from wardhouse.display.blocks import Summary
from wardhouse.report.alerts import alerts_of
from wardhouse.report.contents import gather
from wardhouse.report.document import write_report
from wardhouse.report.summary import summarise

JARGON = r"marts|stay_cost|out of fold|top-k|AUC|flagged|\b(ml|bi|scores|quality)\.\w|\w_\w"


@pytest.fixture(scope="module")
def contents(demo):
    with duckdb.connect(demo.path, read_only=True) as connection:
        yield gather(connection)


def test_the_first_screen_answers_in_plain_words(report, demo):
    said = report.text("overview")
    covered = demo.value("select count(*) from scores.patient_cost")
    listed = demo.value("select count(*) from bi.worklist where outcome = 'admission'")
    now, before = demo.frame("""
        select sum(total_cost + prescription_cost) / sum(member_months) as cost
        from marts.member_months group by year(month_start) order by year(month_start) desc limit 2
    """)["cost"]
    assert f"Who is covered? {covered:,} people on 31 December 2024" in said
    assert f"USD {now:,.0f} per member a month, up {now / before - 1:.1%}" in said
    assert f"Who needs attention? {listed} people most at risk of a hospital stay" in said
    assert "Can the data be trusted?" in said and "Jan 2025 to Mar 2025 are left out" in said
    assert not re.search(JARGON, said)


def test_each_warning_links_to_its_section_and_the_dearest_hospital_is_one(report, demo):
    links = re.findall('<li><a href="#(.*?)">(.*?)</a>', report.sections["overview"])
    assert {page for page, _ in links} <= set(report.sections)
    name, ratio = demo.rows(
        "select facility_id, ratio from ml.hospital_costs where disease_group = '(all)' "
        "order by ratio desc"
    )[0]
    assert f"{name} ({ratio - 1:.0%} over)" in next(s for p, s in links if p == "task-stay_cost")


def test_much_rejected_money_comes_first(contents):
    tables = [
        table | {"amount_read": 390_000_000, "amount_rejected": 6_500_000}
        if table["source_table"] == "charges"
        else table
        for table in contents.reconciliation
    ]
    first = alerts_of(replace(contents, reconciliation=tables))[0]
    assert first.page == "data-quality" and "6,500,000, 1.7% of all, were rejected" in first.text


def test_the_summary_is_plain_and_keeps_to_15_lines(contents):
    said = summarise(contents, "warehouse", Path("report"))
    assert len(said.splitlines()) <= 15 and not re.search(JARGON, said)
    assert "on the worklist" in said and "claims are not all in" in said
    task = contents.built[0] | {"summary": Summary("fine", ["Look."]), "warnings": None}
    many = [
        task | {"title": f"Task {place}", "status": status, "message": "No data."}
        for place, status in enumerate(["trained", "skipped"] * 20)
    ]
    lines = summarise(replace(contents, tasks=many), "warehouse", Path("report")).splitlines()
    assert len(lines) == 15 and lines[-4] == "Needs attention" and "more to look" in lines[-1]


def test_every_total_ties_out(report, demo):
    def value(table, start):
        return number(list(table.row(start).values())[-1])

    def of(row, start):
        return number(next(cell for heading, cell in row.items() if heading.startswith(start)))

    summed = ("People", "Encounters", "Emergency", "Hospital", "Stays", "Charges", "Observed")
    for section in ("population", "costs", "task-stay_cost"):
        for table in (table for table in report.tables(section) if table.total):
            for heading, total in table.total.items():
                parts = [number(row[heading]) for row in table.rows]
                if heading.startswith((*summed, "Cost")) and number(total) and None not in parts:
                    # Money is rounded in each row.
                    slack = len(parts) / 2 if heading.startswith(("C", "O")) else 0
                    assert abs(sum(parts) - number(total)) <= slack, (table.caption, heading)

    years = report.table("population", "Everyone").total
    money = report.table("data-quality", "From the charges")
    kept, later, in_years, uncovered, drugs, members = (of(row, "Amount") for row in money.rows)
    assert (kept + later, in_years + uncovered + drugs) == (in_years, members)
    assert kept == of(report.table("data-quality", "Money is").row("Charges"), "Kept")
    assert kept == demo.value("select sum(amount) from marts.charges")
    assert round(in_years) == of(years, "Charges")
    assert members == demo.value(
        "select sum(coalesce(total_cost, 0) + coalesce(prescription_cost, 0)) "
        "from bi.fact_member_months"
    )
    assert round(members) == of(report.table("costs", "Each year").total, "Cost")

    visits = report.table("data-quality", "From the visits")
    assert of(years, "People") == demo.value("select count(*) from marts.patient_years")
    assert (of(years, "Encounters"), of(years, "Hospital")) == demo.rows(
        "select count(*), count(*) filter (setting = 'inpatient') from marts.encounters"
    )[0]
    assert value(visits, "Encounters") == of(years, "Encounters")
    assert value(visits, "Hospital stays") == of(years, "Hospital")
    billed = report.table("task-stay_cost", "Expected is the sum").total
    assert value(visits, "Hospital stays") == of(billed, "Stays")
    assert value(visits, "Stays whose") == demo.value("select count(*) from scores.stay_costs")
    assert f"{value(visits, 'Discharges'):,} discharges" in report.text("task-readmission")


def test_hospitals_and_diseases_have_observed_expected_and_a_range(report, demo):
    hospital = report.table("task-stay_cost", "Expected is what").rows[0]
    stays, observed, ratio = demo.rows(
        "select stays, observed_cost, ratio from ml.hospital_costs "
        "where disease_group = '(all)' and facility_id = ?",
        hospital["Hospital"],
    )[0]
    assert (number(hospital["Stays"]), number(hospital["Observed (USD)"])) == (
        stays,
        round(observed),
    )
    assert hospital["Observed over expected"].startswith(f"{ratio:.2f} (")
    for row in (hospital, report.table("task-stay_cost", "Expected is the sum").rows[0]):
        ratio, low, high = map(float, re.findall(r"[\d.]+", row["Observed over expected"]))
        assert low < ratio < high
        assert ratio == approx(
            float(number(row["Observed (USD)"]) / number(row["Expected (USD)"])), abs=0.005
        )


def test_a_years_change_has_a_95_percent_range(report, demo):
    change, error = demo.rows(
        "select change::double, change_standard_error::double from ml.cost_changes "
        "where disease_group = '(all)' and year = 2024"
    )[0]
    cell = report.table("task-stay_cost", "Why the mean").row("2024")["Change (USD)"]
    ends = [float(end.replace(",", "")) for end in re.findall(r"[-+][\d,]+", cell)[1:]]
    assert ends == approx([change - 1.96 * error, change + 1.96 * error], abs=1)


def test_a_risk_card_says_what_it_predicts_and_how_it_was_tested(report, demo):
    tested = demo.value(
        "select value from ml.metrics join ml.models using (task, model) "
        "where task = 'diabetes' and split = 'test' and metric = 'rows'"
    )
    said = report.text("task-diabetes")
    assert "a diagnosis of diabetes within 5 years" in said and "aged 18 or over" in said
    assert f"tested on {tested:,.0f} cases" in said and "“Flagged” is wider: it means" in said
    assert "within 30 days of leaving hospital" in report.text("task-readmission")
    groups = report.table("task-admission", "Each group")
    assert not any(row["Group"].startswith("Year") for row in groups.rows)
    assert "cross-validation" in report.table("task-admission", "By year").caption


def test_a_group_whose_range_leaves_out_1_is_said_to_be_off(report):
    for task in ("admission", "diabetes", "readmission"):
        for row in report.table(f"task-{task}", "Each group").rows:
            ends = [float(end) for end in re.findall(r"[\d.]+", row["Observed over expected"])[1:]]
            if ends and 1 not in ends:
                assert bool(row["Reading"]) == (not ends[0] < 1 < ends[1])
                assert not row["Reading"] or "risks were off" in report.text(f"task-{task}")


def test_the_gain_chart_draws_the_table(report):
    caught = report.charts("task-admission")["What a list catches"]["series"][0]["values"]
    lists = report.table("task-admission", "Longer and shorter").rows
    assert [f"{share:.1%}" for share in caught[1:]] == [
        row["Share of all outcomes"] for row in lists
    ]


def test_decisions_says_why_that_size_and_values_others(report, demo):
    enrolled, prevented = demo.rows("select enrolled, events_prevented from scores.programme")[0]
    said = report.text("decisions")
    assert re.search(f"pays for {enrolled}, though|stops at {enrolled}, since", said)
    assert f"{prevented:.0f} fewer of them should have a hospital stay" in said
    assert len(report.table("decisions", "The programme at other").rows) > 5


def test_it_is_small_and_holds_no_patients_or_visits_id(report, demo):
    assert len(report.html.encode()) < 3_000_000
    words = set(re.findall(r"[\w-]+", " ".join(report.sections.values())))
    ids = demo.frame("select patient_id, visit_id from marts.encounters")
    assert not words & {*ids["patient_id"], *ids["visit_id"]}


def test_the_published_file_gives_the_same_report_as_the_build(report, contents):
    assert write_report(contents.db.connection, contents, []) == report.html


def drawn_from(demo, changed):
    """The report of the demo, with each table's query passed through `changed`."""
    with duckdb.connect() as db:
        db.execute(f"attach '{demo.path}' as demo (read_only)")
        for schema, table in db.sql(
            "select schema_name, table_name from duckdb_tables()"
        ).fetchall():
            query = changed(table, f"from demo.{schema}.{table}")
            db.execute(
                f"create schema if not exists {schema}; create view {schema}.{table} as {query}"
            )
        return Report(write_report(db, gather(db), []))


def test_years_before_the_period_count_and_a_few_stays_with_no_discharge_stay_hidden(demo):
    changes = {
        "data_period": "select * replace (date '2020-01-01' as data_start) {}",
        "encounters": "{0} semi join demo.scores.readmission_risk using (visit_id) "
        "union all ({0} where setting = 'inpatient' limit 4)",
    }
    page = drawn_from(demo, lambda table, query: changes.get(table, "{}").format(query))
    years = page.table("population", "Everyone")
    assert years.rows[0]["Year"] == "2019 and before"
    assert sum(number(row["Encounters"]) for row in years.rows) == number(years.total["Encounters"])
    discharges = demo.value("select count(*) from scores.readmission_risk")
    assert "nearly all discharges" in page.text("task-readmission")
    assert f"{discharges:,}" not in page.text("task-readmission")


def test_a_programmes_effect_is_told_with_both_groups_course(report, demo):
    effect = demo.value("select estimate from ml.programme_effects where outcome = 'cost'")
    shown = report.table("task-programme_effects", "The year after").row("Cost")
    assert number(shown["Effect"]) == round(effect)
    assert len(report.charts("task-programme_effects")["Cost, before and after"]["series"]) == 2


def test_every_section_says_why_when_its_tables_are_empty(demo):
    kept = ("data_period", "reconciliation", "tasks", "models", "patients")
    empty = drawn_from(demo, lambda table, query: query if table in kept else f"{query} limit 0")
    for section in empty.sections:
        assert len(empty.text(section).split()) > 7, section
        assert not re.search(r"\b(None|nan)\b(?! of| is)", empty.text(section)), section
    assert "Not known" in empty.text("overview")


def test_the_bands_behind_its_curves_hold_every_patient_and_no_small_count(demo):
    assert demo.rows("""
        select sum(patients), least(min(events), min(patients - events)) >= 11, count(*) > 10
        from ml.risk_bands where task = 'admission'
    """) == demo.rows("""
        select value::bigint, true, true from ml.metrics
        where task = 'admission' and model = 'ensemble' and split = 'test' and metric = 'rows'
    """)
