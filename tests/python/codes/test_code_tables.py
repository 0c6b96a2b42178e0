"""The shipped code tables, and the user's rows over them."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from wardhouse.code_tables.overrides import overridden_tables
from wardhouse.code_tables.shipped import read_shipped, shipped_files
from wardhouse.errors import DataError, UsageError
from wardhouse.settings import Settings


def shipped(name):
    return read_shipped(shipped_files()[name]).rows


def laid_over(folder, name, text):
    (folder / "own.csv").write_text(text, encoding="utf-8")
    return overridden_tables(folder, Settings(code_tables={name: "own.csv"}))[name]


@pytest.mark.parametrize(
    "name",
    [
        *("diagnosis_codes", "procedure_codes", "ndc_products"),
        *("hcc_categories", "hcc_coefficients", "ccw_conditions"),
    ],
)
def test_a_join_on_the_key_multiplies_no_rows(name):
    table = read_shipped(shipped_files()[name])
    assert not table.rows.select(table.key).is_duplicated().any()
    assert table.source


def test_every_whole_code_has_a_title_and_a_group():
    diagnoses = shipped("diagnosis_codes").filter("is_billable")
    for rows in diagnoses.filter(system="icd10"), shipped("procedure_codes"):
        assert rows.drop_nulls(["description", "ccs", "ccs_name"]).height == rows.height > 75_000
    assert diagnoses["ccs"].null_count() == 0


@pytest.mark.parametrize(
    ("name", "system", "code", "word", "ccs"),
    [
        ("diagnosis_codes", "icd9", "V427", "Liver", "151"),
        ("diagnosis_codes", "icd10", "I5022", "Chronic systolic", "108"),
        ("diagnosis_codes", "icd10", "I4811", "Longstanding", "106"),
        ("diagnosis_codes", "icd10", "S72001A", "initial encounter", "226"),
        ("diagnosis_codes", "icd10", "J45", "Asthma", "128"),
        ("diagnosis_codes", "icd10", "E11", "Type 2", None),
        ("procedure_codes", "icd9", "8151", "hip replacement", "153"),
        ("procedure_codes", "icd10", "0SRC0J9", "Right Knee", "152"),
    ],
)
def test_known_codes(name, system, code, word, ccs):
    row = shipped(name).filter(system=system, code=code).row(0, named=True)
    assert word in row["description"]
    assert row["ccs"] == ccs


def test_a_substance_has_one_name_whatever_its_salt_or_order():
    products = shipped("ndc_products")
    names = set(products.filter(pl.col("substance").str.contains("atorvastatin"))["substance"])
    assert {"atorvastatin", "amlodipine + atorvastatin"} <= names
    assert not [name for name in names if "calcium" in name]
    assert "potassium chloride" in products["substance"]


def test_own_rows_change_only_the_columns_given(tmp_path):
    text = "System,Code,Description\nICD-10,e11.9,Тип 2\nicpc,T90,Diabetes\nicd9,42,HIV\n"
    rows = laid_over(tmp_path, "diagnosis_codes", text)
    assert rows.schema == shipped("diagnosis_codes").schema
    assert rows.height == shipped("diagnosis_codes").height + 1
    own = rows.filter(pl.col("description").is_in(["Тип 2", "Diabetes", "HIV"]))
    expected = [("042", "5"), ("E119", "49"), ("T90", None)]
    assert sorted(own.select("code", "ccs").rows()) == expected


def test_a_derived_file_is_taken_as_it_is():
    name = "hcc_coefficients"
    own = Settings(code_tables={name: shipped_files()[name].name})
    rows = overridden_tables(shipped_files()[name].parent, own)[name]
    assert_frame_equal(rows, shipped(name), check_row_order=False)


def test_own_rows_replace_the_whole_of_a_list(tmp_path):
    text = "condition,role,system,code\ndiabetes,diagnosis,icd10,E11.9\n"
    rows = laid_over(tmp_path, "ccw_codes", text)
    assert rows.filter(condition="diabetes")["code"].to_list() == ["E119"]
    assert rows.filter(condition="asthma").height > 10


def test_own_numbers_and_ndcs_are_read(tmp_path):
    rows = laid_over(tmp_path, "ndc_products", "product_ndc,substance\n0169-4130,semaglutide\n")
    assert rows.filter(product_ndc="001694130")["substance"].item() == "semaglutide"
    text = "segment,factor,coefficient\nnon-dual aged,HCC1,0.5\n"
    rows = laid_over(tmp_path, "hcc_coefficients", text)
    assert rows.filter(segment="non-dual aged", factor="HCC1")["coefficient"].item() == 0.5


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("diagnosis_codes", "code,description\nA,b\n", "needs the columns system, code"),
        ("diagnosis_codes", "system,code,title\nicd10,A00,b\n", "any of description"),
        ("diagnosis_codes", "system,code,ccs\nicd10,A00,1\nicd10,A0.0,2\n", "line 3: this system"),
        ("hcc_categories", "hcc,is_chronic\n1,maybe\n2,no\n", "line 2: is_chronic must be true"),
        ("ndc_products", "product_ndc,substance\n710155,x\n", "line 2: product_ndc must be 9"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, name, text, message):
    with pytest.raises(DataError, match=f"own.csv.*{message}"):
        laid_over(tmp_path, name, text)


def test_a_wrong_name_or_path_is_refused(tmp_path):
    with pytest.raises(UsageError, match="Did you mean 'diagnosis_codes'"):
        laid_over(tmp_path, "diagnoses_codes", "")
    with pytest.raises(UsageError, match="is not a file"):
        overridden_tables(tmp_path, Settings(code_tables={"ndc_products": "none.csv"}))
