"""Each query of docs/cookbook.md, against the same answer reached by another road."""

import re
from datetime import date

import duckdb
import polars as pl
import pytest
from polars import col
from pytest import approx

from suite.parts.cookbook import queries
from wardhouse.project import project_dir

RECIPES = {
    "test_" + re.sub(r"\W+", "_", title.lower()): query for title, query in queries().items()
}


@pytest.fixture
def query(request):
    """The query under the heading that the test is named after."""
    return RECIPES[request.node.name]


@pytest.fixture
def answer(demo, query):
    found = demo.frame(query)
    assert found.height > 0
    return found


@pytest.fixture(scope="module")
def visits(demo):
    return demo.frame("from marts.encounters")


@pytest.fixture(scope="module")
def years(demo):
    return demo.frame("from marts.patient_years").with_columns(col("total_cost").cast(pl.Float64))


@pytest.fixture(scope="module")
def diagnoses(population):
    """The input's rows, with their visit's patient and date. Spoiled visits' ids start with X."""
    visits = population.tables["visits"].unique("visit_id")
    return (
        population.tables["diagnoses"]
        .join(visits, on="visit_id", how="left", suffix="_of_visit")
        .filter(~col("visit_id").fill_null("").str.starts_with("X"))
        .select(
            code=col("code").str.strip_chars().str.to_uppercase(),
            patient_id=pl.coalesce("patient_id", "patient_id_of_visit"),
            date=pl.coalesce("date", "start_date"),
        )
        .filter(col("date") < "2025")
    )


def test_every_query_has_a_test():
    page = (project_dir() / "docs" / "cookbook.md").read_text(encoding="utf-8")
    assert page.count("```sql") == len(RECIPES) >= 12
    assert RECIPES.keys() <= globals().keys()


def test_what_is_in_a_table(answer, demo):
    assert answer["column_name"].to_list() == demo.frame("from bi.worklist limit 0").columns
    assert answer["comment"].null_count() == 0


def test_whom_each_clinician_should_call_first(answer, demo):
    listed = demo.frame("from bi.worklist").filter(outcome="admission", is_in_hospital=False)
    highest = listed.group_by("usual_provider_id").agg(
        col("probability").top_k_by("probability_non_birth", 5)
    )
    assert sorted(answer["probability"]) == sorted(highest["probability"].explode())


def test_recent_discharges_with_no_visit_since(answer, demo, visits):
    contacts = visits.filter(col("setting").is_in(["outpatient", "inpatient"]))
    recent = (
        demo.frame("from scores.readmission_risk where discharge_date > '2024-12-01'")
        .join(demo.frame("from scores.patient_risk"), on="patient_id", how="semi")
        .join(contacts.group_by("patient_id").agg(col("start_date").max()), on="patient_id")
    )
    unseen = recent.filter(col("start_date") <= col("discharge_date"))
    assert unseen.height < recent.height
    assert sorted(answer["patient_id"]) == sorted(unseen["patient_id"])


def test_whose_risk_has_risen_most(answer, demo, query):
    assert answer["rise"].null_count() == 20
    latest = demo.frame("from scores.patient_risk_history")
    earlier = latest.with_columns(as_of=date(2024, 6, 30), probability=col("probability") / 4)
    with duckdb.connect() as connection:
        connection.register("history", pl.concat([latest, earlier]))
        connection.execute("""
            create schema scores; create table scores.patient_risk_history as from history;
            create schema quality;
            create table quality.data_period as select date '2024-12-31' as_of
        """)
        risen = connection.sql(query).pl()
    assert risen["rise"].to_list() == approx((answer["probability"] * 0.75).to_list())


def test_cost_for_each_member_month_by_year(answer, years):
    """Within a little, since the mart also holds care outside cover, and months vary."""
    monthly = col("total_cost").sum() / col("covered_days").sum() * 365.25 / 12
    expected = years.group_by("year").agg(monthly)
    assert dict(answer.rows()) == approx(dict(expected.rows()), rel=0.01)


def test_which_months_are_incomplete_and_what_they_will_cost(answer):
    assert answer["month_start"].to_list() == [date(2025, month, 1) for month in (1, 2, 3)]
    assert (answer["estimated_cost"] > answer["total_cost"]).all()


def test_cost_for_each_member_month_by_plan_and_month(answer, demo):
    months = demo.frame("from bi.monthly_costs where is_complete")
    assert answer["plan"].n_unique() > 2
    cost = answer["member_months"].dot(answer["cost_per_member_month"])
    assert cost == approx(float(months["total_cost"].sum()))


def test_cost_and_use_by_service_category_and_plan(answer, demo):
    months = demo.frame("from marts.member_months where year(month_start) = 2024")
    rates = months.group_by("plan").agg(
        12000 * col("admissions").sum() / col("member_months").sum()
    )
    found = answer.filter(service_category="acute").select("plan", "use_per_1000")
    assert dict(found.rows()) == approx(dict(rates.rows()))


def test_anything_else_by_a_dimension(answer, visits, population):
    assert answer["visits"].sum() == visits.filter(setting="emergency").height
    assert set(answer["region"]) - {"unknown"} == set(population.tables["coverage"]["region"]) - {
        None
    }


def test_why_cost_changed(answer, years):
    cost = (col("total_cost") + col("prescription_cost")).sum() / col("member_months").sum()
    rates = dict(years.group_by("year").agg(cost).rows())
    trend = answer.filter(service_category="(all)")["trend"].item()
    assert trend == approx(rates[2024] / rates[2023] - 1, abs=0.002)


def test_whose_panels_cost_more_than_expected(answer, demo):
    """No clinician in the demo is dearer than another, so few stand out."""
    assert answer.height < 0.05 * demo.value("select count(cost_ratio) from bi.panels")


def test_whether_the_model_serves_each_group(answer):
    income = answer.filter(dimension="income", metric="observed_expected")
    assert income["subgroup"].to_list() == ["high", "low", "middle"]
    assert income["value"].is_between(income["low"], income["high"]).all()


def test_what_was_billed(answer, years):
    assert float(answer["amount"].sum()) == approx(years.filter(year=2024)["total_cost"].sum())


def test_the_commonest_procedures(answer, visits):
    operations = answer.filter("is_operation")
    assert operations["done"].sum() == approx(visits["surgery_count"].sum(), rel=0.01)
    assert operations["description"].null_count() == 0


def test_hcc_scores_by_plan(answer, demo):
    mean = demo.value("select avg(risk_score) from scores.patient_hcc where year = 2024")
    assert answer["plan"][0] == "Senior"
    assert answer["mean_score"][-1] < mean < answer["mean_score"][0]


def test_conditions_not_yet_coded_this_year_by_clinician(answer, demo, diagnoses):
    assert answer.height == demo.value("select count(*) from scores.hcc_recapture")
    coded = diagnoses.filter(col("date") < "2024").with_columns(col("code").str.replace(r"\.", ""))
    assert answer.join(coded, on=["patient_id", "code"], how="anti").is_empty()


def test_members_chronic_conditions(answer, demo, population):
    members = population.truth["risk"].filter(year=2024)
    diabetic = demo.frame("from marts.patient_conditions").filter(
        "is_current", condition="diabetes"
    )
    expected = diabetic.join(members, on="patient_id", how="semi").height
    assert answer.filter(description="Diabetes")["members"].item() == expected


def test_unplanned_readmissions_by_hospital(answer, demo):
    returns = demo.value("select sum(unplanned_readmissions) from bi.admission_rates")
    assert answer["index_stays"].dot(answer["readmitted_share"]) == approx(float(returns))


def test_which_admissions_were_avoidable(answer, demo):
    """Within a little, since the rate leaves out stays outside cover."""
    in_rates = demo.value("select sum(avoidable_admissions) from bi.admission_rates")
    assert answer["stays"].sum() == approx(float(in_rates), rel=0.01)


def test_adherence_by_drug_class(answer, demo):
    pdc = demo.frame("from marts.adherence").filter(year=2024, drug_class="statins")["pdc"]
    found = answer.filter(year=2024, drug_class="statins")["adherent_share"].item()
    assert found == approx((pdc >= 0.8).mean())


def test_open_care_gaps_by_clinician(answer, demo):
    assert answer.height == demo.frame("from marts.care_gaps")["is_open"].sum()
    listed = answer.join(demo.frame("from bi.worklist"), on="patient_id")
    assert listed.height > 20
    assert listed["provider_id"].equals(listed["usual_provider_id"])


def test_which_measures_the_data_supports(answer):
    assert {"hcc", "readmissions", "pqi", "adherence"} <= set(
        answer.filter("is_computed")["measure"]
    )


def test_admissions_for_each_1_000_by_age_and_sex(answer, years):
    own = years.filter(col("age").is_between(65, 79), year=2024, sex="female")
    expected = 1000 * own["admission_count"].sum() / (own["covered_days"].sum() / 366)
    assert answer.filter(age_band="65-79", sex="female")["per_1000"].item() == approx(expected)


def test_how_common_diabetes_is(answer, years, diagnoses):
    members = set(years.filter(year=2023, covered_days=365)["patient_id"])
    coded = diagnoses.filter(col("code").str.starts_with("E11"), col("date").str.contains("^2023"))
    cases = len(members & set(coded["patient_id"]))
    expected = (2023, cases, len(members), approx(1000 * cases / len(members)))
    assert answer.filter(year=2023).row(0) == expected


def test_how_much_the_costliest_5_spend(answer, years):
    costs = years.filter(year=2024)["total_cost"]
    expected = costs.top_k(-(-len(costs) // 20)).sum() / costs.sum()
    assert answer.filter(year=2024)["share"].item() == approx(expected)


def test_what_stays_cost_by_main_diagnosis(answer, visits):
    stays = visits.filter(setting="inpatient")
    assert (answer["stays"].sum(), answer["cost"].sum()) == (len(stays), stays["total_cost"].sum())
    assert answer.filter(diagnosis="Heart failure")["stays"].item() > 50


def test_which_hospitals_cost_more_than_their_patients_explain(answer, population):
    both = answer.join(population.truth["hospitals"], on="facility_id")
    assert both.height == 8
    assert both.select(pl.corr("cost_ratio", "price_level")).item() > 0.98


def test_which_drugs_go_unfilled(answer, population):
    """Within a little, since the input also holds spoiled rows."""
    commonest = answer.sort("prescriptions").row(-1, named=True)
    written = (
        population.tables["prescriptions"]
        .filter(col("date") < "2025")
        .filter(col("drug_group").str.to_lowercase() == commonest["drug_group"])
    )
    assert commonest["prescriptions"] == approx(written.height, rel=0.01)
    unfilled = (written["filled"] == "false").mean()
    assert commonest["unfilled_share"] == approx(unfilled, abs=0.002)


def test_where_prescribing_is_least_usual(answer, demo):
    likely = set(
        demo.rows("select visit_id, drug from scores.visit_drugs where level = 'substance'")
    )
    scored = {visit for visit, _ in likely}
    written = demo.rows(
        "select visit_id, substance from bi.fact_prescriptions join bi.dim_drug using (drug_key)"
    )
    is_unusual = [pair not in likely for pair in written if pair[0] in scored and pair[1]]
    assert answer["prescribed"].sum() == len(is_unusual)
    assert answer["prescribed"].dot(answer["unusual_share"]) == approx(sum(is_unusual))
    assert 0 < sum(is_unusual) < len(is_unusual) / 2


def test_people_with_diabetes_and_no_visit_for_six_months(answer, visits, diagnoses, population):
    members = set(population.truth["risk"].filter(year=2024)["patient_id"])
    diabetic = set(diagnoses.filter(col("code").str.contains("^E1[01]"))["patient_id"])
    seen = set(visits.filter(col("start_date") >= date(2024, 7, 1))["patient_id"])
    assert set(answer["patient_id"]) == (members & diabetic) - seen


def test_visits_by_specialty_and_day_of_the_week(answer, visits):
    days = visits.filter(setting="outpatient")["start_date"].dt.strftime("%A")
    found = answer.group_by("weekday_name").agg(col("visits").sum())
    assert dict(found.rows()) == dict(days.value_counts().rows())


def test_what_a_care_programme_would_gain(answer, demo):
    scored = demo.frame("from scores.patient_decisions")
    gains = scored.filter(action="enrol")
    assert answer.row(0)[:2] == ("very high", approx(scored.height / 100, abs=1))
    assert answer["expected_gain"].sum() == approx(gains["expected_net_benefit"].sum())


def test_why_rows_were_rejected(answer, population):
    planted = population.truth["dirty_rows"].filter(outcome="rejected")
    found = answer.group_by("source_table").agg(col("rejected").sum())
    assert dict(found.rows()) == dict(
        planted.group_by("source_table").agg(col("rows").sum()).rows()
    )
