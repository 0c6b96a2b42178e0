"""What the reader leaves to SQL: attributes' kinds, and whether ids match."""

import duckdb
import pytest

from support import build, write_input
from wardhouse.quality.gate import failures
from wardhouse.quality.rejections import WorkingTables
from wardhouse.quality.unmatched_ids import unmatched_id_results
from wardhouse.settings import Settings

SETTINGS = """
attributes: {visits: [drg, grouper, icu_days, x, mixed, chosen, bmi]}
attribute_kinds: {visits: {chosen: number}}
"""
VISITS = "visit_id,patient_id,start_date,setting,drg,grouper,icu_days,x,mixed,chosen\n"
CHARGES = "visit_id,patient_id,date,amount\n"


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("staged")

    def bills(*ids):
        return CHARGES + "".join(f"{each},p1,2024-01-10,5\n" for each in ids)

    tables = {
        "patients": "patient_id,birth_date,death_date\np1,1980-01-31,1900-01-01",
        "visits/a": VISITS + "1,p1,2024-01-10,other,872,872.0,3,1.5,1.5,7",
        "visits/b": VISITS + "2,p1,2024-01-20,other,293,293,4,2,0450,8",
        "visits/c": "visit_id,patient_id,start_date,setting,bmi\n"
        + "".join(f"c{n},p1,2024-01-21,other,{n or 'unknown'}\n" for n in range(10)),
        "charges/floats": bills("1.0", "2.0"),
        "charges/none_for_no_visit": bills("1", *"0000000"),
        "charges/one_unknown": bills("9"),
        "charges/prefixed": bills("1", "V1", "V2", "V3"),
        "surgeries/a": "visit_id,code\n01,x",
        "surgeries/b": "visit_id,code\n02,x",
        "coverage": "patient_id,start_date\nP1,2020-01-01\nP2,2020-01-01",
    }
    for name in tables:
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
    write_input(folder / "in", SETTINGS, **tables)
    return build(folder / "in", folder / "out", select="+int_attributes +int_id_matches")


def test_an_attribute_has_one_kind_and_whole_numbers_are_codes_unless_said(staged):
    query = """
        select name, list(coalesce(number_value::text, 'code ' || text_value) order by visit_id)
        from intermediate.int_attributes group by name
    """
    assert dict(staged.rows(query)) == {
        "visits.drg": ["code 872", "code 293"],
        "visits.grouper": ["code 872", "code 293"],
        "visits.mixed": ["code 1.5", "code 0450"],
        "visits.icu_days": ["3.0", "4.0"],
        "visits.x": ["1.5", "2.0"],
        "visits.chosen": ["7.0", "8.0"],
        "visits.bmi": [f"{n}.0" for n in range(1, 10)],
    }


def test_a_patient_with_a_placeholder_for_death_is_alive(staged):
    assert staged.rows("select status, death_date from staging.stg_patients") == [("kept", None)]


def unmatched(staged, **settings):
    with duckdb.connect(staged.path, read_only=True) as connection:
        tables = WorkingTables.on_duckdb(connection)
        return failures(unmatched_id_results(tables, Settings(**settings)))


def test_a_file_or_table_whose_ids_mostly_match_nothing_fails(staged):
    charges, coverage, surgeries = (text.splitlines() for text in unmatched(staged))
    assert charges[1:] == ["    charges/prefixed.csv: 3 of 4 ids match nothing (first at line 3)"]
    assert "not in patients" in coverage[0]
    assert [line.split()[0] for line in surgeries[1:]] == ["surgeries/a.csv:", "surgeries/b.csv:"]


def test_the_limit_can_be_raised(staged):
    assert unmatched(staged, max_unmatched_share=1) == []


def test_allowing_rejected_rows_does_not_allow_charges_without_their_visits(staged):
    (charges,) = unmatched(staged, max_rejected_share=1)
    assert "charges/prefixed.csv" in charges
