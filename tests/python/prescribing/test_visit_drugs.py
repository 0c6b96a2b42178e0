"""`scores.visit_drugs` as builds publish it."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from support import build, public_data, write_input
from wardhouse.demo import generate

SCORES = "from scores.visit_drugs order by visit_id, level, rank"


def test_every_visit_of_the_last_year_has_ten_drugs_at_each_level(demo):
    visits = demo.value("select count(*) from marts.encounters where start_date >= '2024-01-01'")
    ranks = demo.rows("select count(*) from scores.visit_drugs group by level, rank")
    assert ranks == [(visits,)] * 30
    beyond = "where probability not between 0 and any_drug_probability"
    assert demo.value(f"select count(*) from scores.visit_drugs {beyond}") == 0


def test_probabilities_are_calibrated(demo):
    bands = demo.rows(
        """
        select level, avg(probability), avg((labels.drug is not null)::int)
        from scores.visit_drugs
        left join ml.prescribing_labels as labels using (visit_id, level, drug)
        group by level, floor(probability * 5)
        having count(*) > 1000
        """
    )
    assert len(bands) > 6
    for level, said, seen in bands:
        assert seen == pytest.approx(said, abs=0.05), level


@pytest.mark.parametrize(
    ("level", "above"), [("product", "substance"), ("substance", "drug_group")]
)
def test_no_drug_is_likelier_than_what_it_falls_under(demo, level, above):
    """A parent that is not listed is at most as likely as the last one that is."""
    pairs, likelier = demo.rows(
        f"""
        with names as (
            select distinct level, drug, {above} as parent from ml.prescribing_labels
            where level = '{level}'
        ),
        parents as (from scores.visit_drugs where level = '{above}')
        select
            count(listed.drug),
            count(*) filter (own.probability > coalesce(listed.probability, tenth.probability))
        from scores.visit_drugs as own
        join names using (level, drug)
        join parents as tenth on own.visit_id = tenth.visit_id and tenth.rank = 10
        left join parents as listed on own.visit_id = listed.visit_id and parent = listed.drug
        """
    )[0]
    assert pairs > 10_000 and likelier == 0


def test_no_habit_is_dated_before_its_own_visit(demo):
    days = demo.frame(
        "select known_date >= start_date as is_later "
        "from ml.prescribing_habits join marts.encounters using (visit_id)"
    )
    assert days.height > 10_000 and days["is_later"].all()


def test_the_published_recall_is_that_of_the_published_scores(demo):
    recall = demo.value(
        """
        select avg(share) from (
            select avg((scores.drug is not null)::int) as share
            from ml.prescribing_labels
            join ml.prescribing_visits using (visit_id)
            left join scores.visit_drugs as scores using (visit_id, level, drug)
            where level = 'substance' and is_scored and is_learnt_from
            group by visit_id
        )
        """
    )
    published = "from ml.metrics where (task, model, metric) = ('prescribing', 'ranker', ?)"
    assert demo.frame(published, "recall_at_10")["value"].item() == pytest.approx(recall)
    assert recall > 0.95


@pytest.mark.slow
def test_a_list_fills_in_levels_and_a_stored_model_needs_no_prescriptions(tmp_path):
    tables = generate(600, seed=2, years=2).tables
    drugs = tables["prescriptions"].select("product", "substance", "drug_group").drop_nulls()
    only = "outcomes: {admission: false, readmission: false}\ncosts: false\npatient_cost: false\n"
    folder = write_input(
        tmp_path / "in",
        only + "prescribing: {drug_list: formulary.csv}",
        **tables | {"prescriptions": tables["prescriptions"].drop("substance", "drug_group")},
        formulary=drugs.unique("product"),
    )
    first = build(folder, tmp_path / "out")
    assert set(first.frame(SCORES)["level"]) == {"drug_group", "substance", "product"}
    assert not first.rows("from quality.notices where topic = 'unused_file'")
    del tables["prescriptions"], tables["enrolments"]
    folder = write_input(tmp_path / "new", only + "prescribing: true", **tables)
    second = build(folder, tmp_path / "again", models=first.path)
    assert second.rows("select task, status from ml.tasks") == [("prescribing", "stored")]
    scored = second.frame(SCORES).join(first.frame(SCORES), on="visit_id", how="semi")
    assert scored.height == first.frame(SCORES).height
    learnt = first.frame("select visit_id from ml.prescribing_visits where is_learnt_from")
    assert_frame_equal(
        *(each.frame(SCORES).join(learnt, on="visit_id", how="semi") for each in (first, second)),
        check_row_order=False,
    )


@pytest.mark.slow
def test_a_model_of_2016_predicts_the_substances_of_2018(tmp_path):
    namcs = public_data("namcs")
    (tmp_path / "2016.yml").write_text("as_of: 2016-12-31")
    first = build(namcs, tmp_path / "2016", config=tmp_path / "2016.yml")
    second = build(namcs, tmp_path / "2018", models=first.path)
    found = second.frame("from ml.metrics where task = 'prescribing' and model = 'ranker'")
    assert found.select(pl.col("split").unique()).item() == "external"
    values = dict(found.select("metric", "value").rows())
    assert values["rows"] == 7846 - 4589
    assert values["top_k_accuracy"] > 0.155 and values["recall_at_10"] > 0.415
