from dataclasses import dataclass

import duckdb
import pytest

from wardhouse.errors import DataError
from wardhouse.project import project_dir
from wardhouse.reading.layout import load_layout
from wardhouse.reading.load import load_input
from wardhouse.settings import Settings

REQUIRED = {
    "patients": "patient_id,birth_date\np1,1980-01-31\n",
    "visits": "visit_id,patient_id,start_date,setting\nv1,p1,2024-01-31,outpatient\n",
}


@dataclass
class Export:
    """A folder that a test fills, loads and queries."""

    folder: object
    layout: object
    connection: object

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def load(self, complete=True, **settings):
        for table, text in REQUIRED.items() if complete else ():
            if not any(self.folder.glob(f"{table}*")) and table not in settings.get("files", {}):
                self.write(f"{table}.csv", text)
        given = Settings.model_validate(settings)
        self.counts = load_input(self.connection, self.folder, self.layout, given)
        return self

    def refusal(self, kind=DataError, **settings):
        with pytest.raises(kind) as raised:
            self.load(**settings)
        return str(raised.value)

    def rows(self, table, columns):
        query = f"select {columns} from raw.{table} order by source_file, source_line"
        return self.connection.sql(query).fetchall()

    def column(self, table, name):
        return [value for (value,) in self.rows(table, name)]

    def notes(self, topic):
        query = "select file, detail, row_count from raw.reading_notes where topic = ? order by all"
        return self.connection.execute(query, [topic]).fetchall()


@pytest.fixture(scope="session")
def native():
    return load_layout("native", project_dir())


@pytest.fixture(scope="session")
def database():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture
def export(tmp_path, native, database):
    folder = tmp_path / "it's [my] {{ data }}"
    folder.mkdir()
    return Export(folder, native, database)


@pytest.fixture(autouse=True)
def in_2026(monkeypatch):
    monkeypatch.setattr("wardhouse.reading.eras.this_year", lambda: 2026)


@pytest.fixture
def small_blocks(monkeypatch):
    """Make a short file span many batches."""
    monkeypatch.setattr("wardhouse.reading.delimited._BLOCK_LENGTH", 60)
