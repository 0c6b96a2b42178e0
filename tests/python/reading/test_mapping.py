"""The user's own names, attributes and private columns."""

import pytest

from wardhouse.errors import UsageError, WardhouseError
from wardhouse.reading.load import read_private
from wardhouse.settings import Settings

PEOPLE = "patient_id,birth_date,Name,ssn\np1,1980-01-31,Mari Tamm,480\np2,1990-01-31,,NA\n"


def test_files_columns_and_values(export):
    export.write(
        "导出/患者[1].csv", "编号,生日,性别,patient_id\n007,1980-01-31,ЖЕН ,x\n8,1981-01-31,不详,y"
    )
    export.load(
        files={"patients": "导出/患者[1].csv"},
        columns={"patients": {"patient_id": "编号", "birth_date": "生日", "sex": "性别"}},
        values={"patients": {"sex": {"female": ["Жен"], "null": "不详"}}},
    )
    assert export.rows("patients", "patient_id, sex") == [("007", "female"), ("8", None)]
    assert export.notes("unused_column") == [("导出/患者[1].csv", "patient_id", None)]


def test_a_header_given_to_another_column_loses_its_own_meaning(export):
    export.write("prescriptions.csv", "visit_id,product,price\nv1,x,5\n")
    export.load(columns={"prescriptions": {"copay": "price"}})
    assert export.rows("prescriptions", "price, copay") == [(None, "5")]


def test_a_mapped_header_must_exist(export):
    assert "no column 'Gender'" in export.refusal(columns={"patients": {"sex": "Gender"}})


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"columns": {"visit": {}}}, "Did you mean 'visits'"),
        ({"date_format": {"visit": "dmy"}}, "Did you mean 'visits'"),
        ({"columns": {"visits": {"start": "x"}}}, "Did you mean 'start_date'"),
        ({"columns": {"visits": {"end_date": ""}}}, "write your header"),
        ({"files": {"charges": "bills*"}}, "matches 'bills*'"),
        ({"values": {"visits": {"setting": {"IP": "inpatient"}}}}, "Write `inpatient: IP`"),
        ({"values": {"patients": {"sex": {"male": "x", "female": "X"}}}}, "under both"),
        ({"attributes": {"patients": "ssm"}}, "Did you mean 'ssn'"),
        ({"attributes": {"patients": "NAME"}}, "never stored"),
        ({"dimensions": {"patients": "name"}}, "dimensions.patients: 'name' identifies a person"),
        ({"dimensions": {"patients": "ssm"}}, "dimensions.patients: no file of patients has"),
        ({"dimensions": {"visits": "ward"}}, "Choose from: patients, coverage"),
        ({"dimensions": {"patients": "Sex"}}, "already have"),
        ({"dimensions": {"patients": "area", "coverage": "area"}}, "named twice"),
        ({"dimensions": {"patients": "SSN"}, "attributes": {"patients": "ssn"}}, "never a feature"),
        ({"attributes": {"visits": "national_id"}}, "never stored"),
        ({"columns": {"patients": {"patient_id": "name"}}}, "never stored"),
        (
            {"columns": {"patients": {"national_id": "ssn"}}, "attributes": {"patients": "ssn"}},
            "never stored",
        ),
    ],
)
def test_wrong_settings(export, settings, cause):
    assert cause in export.write("patients.csv", PEOPLE).refusal(UsageError, **settings)


def test_attributes_are_long_and_numeric_only_when_wholly_so(export):
    export.write(
        "charges.csv",
        "visit_id;amount;Dose;zip;grade;other\nv1;5;1 000,5;01234;1,5;x\nv2;5;;12,5;None;y\n",
    )
    export.load(attributes={"charges": ["dose", "zip", "grade"]})
    assert sorted(export.rows("attributes", "name, source_line, value")) == [
        ("dose", 2, "1000.5"),
        ("grade", 2, "1,5"),
        ("grade", 3, "None"),
        ("zip", 2, "01234"),
        ("zip", 3, "12,5"),
    ]
    assert export.notes("unused_column") == [("charges.csv", "other", None)]


def test_a_dimension_stays_as_written_unless_it_is_mapped(export):
    export.write("patients.csv", "patient_id;birth_date;band\na;1980-01-31;1,50\nb;1980-01-31;2\n")
    export.load(dimensions={"patients": "band"}, values={"patients": {"band": {"high": "2"}}})
    assert export.rows("attributes", "value, kind") == [
        ("1,50", "dimension"),
        ("high", "dimension"),
    ]


def test_private_columns_are_read_only_into_memory(export, native):
    settings = {"columns": {"patients": {"national_id": "ssn"}}}
    export.load()
    assert read_private(export.folder, native, Settings()).is_empty()
    export.write("patients.csv", PEOPLE).load(**settings)
    assert "Tamm" not in str(export.rows("patients", "*"))
    assert read_private(export.folder, native, Settings.model_validate(settings)).rows() == [
        ("patients.csv", 2, "Mari Tamm", "480"),
        ("patients.csv", 3, None, None),
    ]


def test_words_that_look_the_same_are_the_same(export):
    export.write("prescriptions.csv", "visit_id,product\nv1,O\u0303li\xa0A\nv1,Õli A\n")
    assert export.load().column("prescriptions", "product") == ["Õli A"] * 2


def test_several_headers_or_none_for_one_column(export):
    export.write(
        "charges.csv", 'Sub,Dep,A,B,Day,Alt\n7,01,"1,000.10",0.2,,2024-01-31\n7,02,,,,\n7,,1,x,,'
    )
    charges = {
        "patient_id": {"join": ["Sub", "Dep"]},
        "amount": ["A", "B"],
        "date": ["Day", "Alt"],
        "category": {"constant": "it's {{ dental }}"},
    }
    rows = export.load(columns={"charges": charges}).rows("charges", "patient_id, amount, date")
    assert rows == [("7-01", "1000.300000", "2024-01-31"), ("7-02", None, None), ("7", "?", None)]
    assert set(export.column("charges", "category")) == {"it's {{ dental }}"}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"columns": {"charges": {"amount": ["A", "Bb"]}}}, "no file of charges has a column 'Bb'"),
        ({"columns": {"charges": {"amount": ["A", "a"]}}}, "listed twice"),
        ({"columns": {"charges": {"amount": {"constant": "ten"}}}}, "like 12.50"),
        ({"file_columns": {"bills": {"amount": "A"}}}, "'bills' matches no file"),
        ({"file_columns": {"charges": {"amont": "A"}}}, "Did you mean 'amount'"),
    ],
)
def test_a_slip_in_a_mapping_stops_the_reading(export, settings, cause):
    export.write("charges.csv", "visit_id,amount,A,B\nv1,3,1,2\n")
    assert cause in export.refusal(WardhouseError, **settings)


def test_a_known_word_in_wide_letters_or_with_a_full_stop(export):
    rows = "".join(f"p,1980-01-31,{sex}\n" for sex in ("ｆｅｍａｌｅ", "male.", "Жен.", "N.A."))
    export.write("patients.csv", "patient_id,birth_date,sex\n" + rows)
    export.load(values={"patients": {"sex": {"female": "жен."}}})
    assert export.column("patients", "sex") == ["female", "male", "female", None]
