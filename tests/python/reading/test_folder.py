"""Which files are read, and what `raw` then holds."""

import gzip
import shutil

import duckdb
import pytest

from wardhouse.errors import UsageError
from wardhouse.reading.layout import load_layout

BILL = "visit_id,amount\nv1,5\n"
OTHER_LAYOUT = """
sources:
  - name: other
    config: {meta: {other_files: [d_*]}}
    tables:
      - name: people
        config: {meta: {required: true, files: ["*_people_*"]}}
        columns:
          - {name: person_id, config: {meta: {kind: id, required: true, aliases: [old_id]}}}
          - {name: order}
      - name: items
        columns: [{name: item}]
"""


def test_absent_tables_and_columns_exist_and_private_ones_do_not(export, native):
    export.load()
    for table in native.tables:
        columns = export.connection.sql(f"from raw.{table.name}").columns
        stored = [column.name for column in table.stored_columns]
        assert columns == [*stored, "source_file", "source_line", "defect"]
    assert export.counts.rows() == [("patients", "patients.csv", 1), ("visits", "visits.csv", 1)]


def test_raw_is_made_in_the_current_database(export):
    export.connection = duckdb.connect()
    export.connection.execute('attach \':memory:\' as "my db"; use "my db"')
    assert export.load().load().column("patients", "patient_id") == ["p1"]


def test_many_files_with_a_repeated_one(export):
    export.write("x/Charges/a.csv", BILL).write("x/Charges/b.csv.gz", gzip.compress(BILL.encode()))
    export.write("x/Charges/2024/it's.tsv", "amount\tvisit_id\n6\tv1\n")
    assert export.load().rows("charges", "source_file, amount, defect") == [
        ("x/Charges/2024/it's.tsv", "6", None),
        ("x/Charges/a.csv", "5", None),
        ("x/Charges/b.csv.gz", "5", "repeated file"),
    ]


def test_what_is_not_data_is_ignored_and_the_rest_is_noted(export):
    for name in (".charges.csv", "~$charges.xlsx", "out/charges.csv", "out/warehouse.duckdb"):
        export.write(name, BILL)
    export.write("README.txt", "").write("staff.csv", "").load()
    assert export.rows("charges", "amount") == []
    assert export.notes("unused_file") == [("staff.csv", "matches no table", None)]


@pytest.mark.parametrize("rival", ["charges.tsv", "old/charges.csv", "charges/a.csv"])
def test_one_table_in_two_places_stops(export, rival):
    export.write("charges.csv", BILL).write(rival, BILL)
    assert "each hold the table charges" in export.refusal()
    assert export.load(files={"charges": "charges.csv"}).column("charges", "amount") == ["5"]


@pytest.mark.parametrize("name", ["charge.csv", "charges.xls", "charges_2024.csv", "charge/1.csv"])
def test_a_near_miss_of_an_absent_table_stops(export, name):
    assert export.write(name, BILL).refusal().startswith(name)
    export.load(files={"charges": []})


@pytest.mark.parametrize("part", ["b.xls", "b.csv.001", "part-0001"])
def test_an_unreadable_part_of_a_table_stops(export, part):
    export.write("charges/a.csv", BILL).write(f"charges/{part}", "")
    assert f"charges/{part}" in export.refusal()


def test_a_folder_as_spark_writes_it(export):
    export.write("charges.csv/part-0.csv", BILL).write("charges.csv/_SUCCESS", "")
    assert export.load().column("charges", "amount") == ["5"]


def test_every_problem_is_listed_at_once(export):
    export.write("charges.csv", "visit_id\n").write("surgeries.csv", "")
    message = export.refusal(complete=False)
    for part in ("patients or visits", "wardhouse init", "charges.csv", "surgeries.csv"):
        assert part in message


def test_another_layout_is_only_a_source_file(export, native, tmp_path):
    project = tmp_path / "project"
    shutil.copytree(
        native.project / "models/connectors/native", project / "models/connectors/native"
    )
    (project / "models/connectors/other").mkdir()
    (project / "models/connectors/other/sources.yml").write_text(OTHER_LAYOUT)
    export.write("sub/2008_People_1.csv", "OLD_ID,order\n01,x\n").write("d_items.csv", "")

    export.layout = load_layout("native", project)
    assert "`--format other`" in export.refusal(complete=False)
    export.layout = load_layout("other", project)
    assert export.load(complete=False).rows("people", 'person_id, "order"') == [("01", "x")]
    with pytest.raises(UsageError, match="Did you mean 'other'"):
        load_layout("othre", project)


def test_a_database_exported_as_parquet(export, tmp_path):
    with duckdb.connect() as hospital:
        hospital.execute("create table charges as select 7 as visit_id, 1.025 as amount")
        hospital.execute(f"export database '{tmp_path / 'dump'}' (format parquet)")
    export.folder = tmp_path / "dump"
    assert export.load().rows("charges", "visit_id, amount") == [("7", "1.025")]


def test_text_is_read_whatever_its_suffix(export):
    export.write("charges/2023.csv", BILL).write("charges/2024.out", BILL.replace("5", "6"))
    export.write("charges/export.log", "done").write("charges/layout.pdf", b"\xff")
    export.write("prescriptions.dsv.gz", gzip.compress(b"visit_id|substance\nv1|aspirin\n"))
    export.write("staff.xyz", "").load()
    assert export.column("charges", "amount") == ["5", "6"]
    assert export.column("prescriptions", "substance") == ["aspirin"]
    assert export.notes("unused_file") == [("staff.xyz", "matches no table", None)]


@pytest.mark.parametrize("part", ["b.bin", "b.bak", "a.out"])
def test_an_unknown_suffix_in_a_table_is_never_passed_over(export, part):
    export.write("charges/a.csv", BILL).write(f"charges/{part}", b"\x80\x81")
    assert f"charges/{part}" in export.refusal()
