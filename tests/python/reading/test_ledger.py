"""A second load reads only what changed, and ends as a first load would."""

import os

import duckdb
import pytest

from wardhouse.reading.load import load_input
from wardhouse.reading.store import raw_tables
from wardhouse.reading.table_file import TableFile
from wardhouse.settings import Settings

HEADER = "visit_id,amount,ward,remark\n"
WARDS = {"attributes": {"charges": ["ward"]}}


@pytest.fixture
def loaded(export):
    export.connection.execute("drop schema if exists raw cascade")
    export.write("charges/01.csv", HEADER + "v1,10,east,a\n")
    export.write("charges/02.csv", HEADER + "v1,20,west,b\nTotal,20,,\n")
    return export.load(**WARDS)


@pytest.fixture
def read(loaded, monkeypatch):
    """The files that are read from now on."""
    labels, load = [], TableFile.load

    def noting(file, *arguments):
        labels.append((result := load(file, *arguments)).label)
        return result

    monkeypatch.setattr(TableFile, "load", noting)
    return labels


def assert_as_if_new(export, **settings):
    with duckdb.connect() as fresh:
        counts = load_input(fresh, export.folder, export.layout, Settings.model_validate(settings))
        assert export.counts.equals(counts)
        for table in raw_tables(export.layout):
            query = f"from raw.{table} order by all"
            assert export.connection.sql(query).fetchall() == fresh.sql(query).fetchall(), table


def test_only_a_new_file_is_read(loaded, read):
    loaded.write("charges/03.csv", HEADER + "v1,30,east,c\n").load(**WARDS)
    assert read == ["charges/03.csv"]
    assert_as_if_new(loaded, **WARDS)


def test_a_change_that_keeps_the_size_and_the_date_is_seen(loaded, read):
    path = loaded.folder / "charges" / "01.csv"
    before = path.stat()
    loaded.write("charges/01.csv", HEADER + "v1,99,east,a\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert loaded.load(**WARDS).column("charges", "amount") == ["99", "20"]
    assert read == ["charges/01.csv"]
    assert_as_if_new(loaded, **WARDS)


def test_a_removed_file_takes_its_rows_attributes_and_notes_along(loaded, read):
    (loaded.folder / "charges" / "02.csv").unlink()
    loaded.load(**WARDS)
    assert read == []
    assert_as_if_new(loaded, **WARDS)


def test_a_copy_stops_being_a_repeat_when_its_original_goes(loaded):
    (loaded.folder / "charges" / "01.csv").rename(loaded.folder / "charges" / "03.csv")
    loaded.write("charges/01.csv", HEADER + "v1,10,east,a\n").load(**WARDS)
    assert loaded.column("charges", "defect") == [None, None, "repeated file"]
    (loaded.folder / "charges" / "01.csv").unlink()
    assert loaded.load(**WARDS).column("charges", "defect") == [None, None]


def test_other_settings_read_their_table_again(loaded, read):
    loaded.load()
    assert sorted(read) == ["charges/01.csv", "charges/02.csv"]
    assert_as_if_new(loaded)


def test_files_that_were_kept_are_still_checked_against_new_ones(export):
    export.write("charges/01.csv", "visit_id,amount\nv1,$10\n").load()
    export.write("charges/02.csv", "visit_id,amount\nv1,€10\n")
    assert "one currency" in export.refusal()


def test_rows_of_a_load_that_was_killed_are_not_doubled(loaded):
    loaded.connection.execute("delete from raw.loaded_files where file = 'charges/02.csv'")
    assert_as_if_new(loaded.load(**WARDS), **WARDS)
