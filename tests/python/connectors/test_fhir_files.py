"""From a FHIR export's files to `raw`, without a build."""

import gzip
import json

import duckdb
import pytest

from wardhouse.errors import DataError, UsageError
from wardhouse.project import project_dir
from wardhouse.reading.fhir import files, load
from wardhouse.reading.layout import load_layout
from wardhouse.settings import Settings

LAYOUT = load_layout("fhir", project_dir())
PATIENTS = [{"resourceType": "Patient", "id": name, "birthDate": "1950"} for name in "ab"]
BUNDLE = {"entry": [{"resource": patient} for patient in PATIENTS], "resourceType": "Bundle"}
NESTED = {"resourceType": "Bundle", "entry": [{"resource": BUNDLE}]}


def lines(*resources):
    return "".join(json.dumps(resource) + "\n" for resource in resources)


def loaded(folder, connection=None, **settings):
    connection = connection or duckdb.connect()
    load.load_export(connection, folder, LAYOUT, Settings(**settings))
    return lambda query: connection.sql(query).fetchall()


def test_every_form_gives_the_same_resources_with_their_lines(tmp_path, monkeypatch):
    forms = {
        "plain.ndjson": (lines(*PATIENTS).encode(), [1, 2]),
        "packed.ndjson.gz": (gzip.compress(lines(*PATIENTS).encode()), [1, 2]),
        "windows.NDJSON": (lines(*PATIENTS).replace("\n", "\r\n\r\n").encode("utf-8-sig"), [1, 3]),
        "powershell.ndjson": (lines(*PATIENTS).encode("utf-16"), [1, 2]),
        "lines.json": (lines(*PATIENTS).encode(), [1, 2]),
        "array.json": (json.dumps(PATIENTS, indent=1).encode(), [2, 7]),
        "bundle.json": (json.dumps(BUNDLE, indent=1).encode(), [3, 10]),
        "bundles.ndjson": (lines(NESTED).encode(), [1, 1]),
        "nested.json": (json.dumps(NESTED).encode(), [1, 1]),
    }
    for name, (content, _) in forms.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "manifest.json").write_text('{"transactionTime": 12.5, "output": []}')
    (tmp_path / "patient_merges.csv").write_text("patient_id,duplicate_id\na,b\n")
    monkeypatch.setattr(files, "_CHUNK", 7)
    rows = loaded(tmp_path)
    assert rows("select source_file, id, source_line, defect from raw.Patient order by all") == [
        (name, patient, line, None)
        for name, (_, places) in sorted(forms.items())
        for patient, line in zip("ab", places, strict=True)
    ]
    assert rows("select file, topic from raw.reading_notes") == [("manifest.json", "skipped_rows")]
    assert rows("select duplicate_id from raw.patient_merges") == [("b",)]


def test_a_bad_line_is_kept_as_a_defect_of_its_likeliest_table(tmp_path):
    (tmp_path / "Encounter.000.ndjson").write_text('oops\n[1]\n{"resourceType": "Condition", "i')
    (tmp_path / "part-1.ndjson").write_text(lines(PATIENTS[0]) + '"family": "Quill"}\n')
    rows = loaded(tmp_path)
    bad = "select source_line, left(defect, 14) from raw.{} where defect is not null order by all"
    assert rows(bad.format("Encounter")) == [(1, "not valid JSON"), (2, "not a resource")]
    assert rows(bad.format("Condition")) == [(3, "not valid JSON")]
    assert rows(bad.format("Patient")) == [(2, "not valid JSON")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("cut.json", json.dumps(BUNDLE, indent=1)[:150].encode(), "cut.json, line 12: not valid"),
        ("deep.json", b'{"a": ' + b"[" * 100_000, "deep.json, line 1: not valid"),
        ("long.ndjson", b"\n" + b"x" * 300_000, "long.ndjson, line 2: a resource of more than"),
        ("cut.ndjson.gz", gzip.compress(lines(*PATIENTS).encode())[:-9], "not a readable gzip"),
        ("other.json", b'{"a": 1}', "no .ndjson, .ndjson.gz or .json file holds a Patient"),
    ],
    ids=lambda value: value if str(value).endswith(("json", "gz")) else "",
)
def test_a_file_that_cannot_be_read_stops_the_build(tmp_path, monkeypatch, name, content, message):
    monkeypatch.setattr(files, "MAX_RESOURCE_LENGTH", 200_000)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DataError, match=message):
        loaded(tmp_path)


def test_settings_for_flat_files_are_refused(tmp_path):
    (tmp_path / "Patient.ndjson").write_text(lines(*PATIENTS))
    with pytest.raises(UsageError, match=r"columns\.Patient"):
        loaded(tmp_path, columns={"Patient": {"gender": "sex"}})


def test_only_new_files_are_read_unless_identifiers_must_be_compared(tmp_path, monkeypatch):
    read = []
    monkeypatch.setattr(
        load, "read_resources", lambda file: read.append(file.stem) or files.read_resources(file)
    )
    connection = duckdb.connect()

    def deliver(name, resource):
        read.clear()
        (tmp_path / f"{name}.ndjson").write_text(lines(resource))
        return loaded(tmp_path, connection)

    deliver("people", PATIENTS[0] | {"identifier": [{"system": "mrn", "value": "77"}]})
    deliver("visits", {"resourceType": "Encounter", "id": "old"})
    rows = deliver("visits", {"resourceType": "Encounter", "id": "new"})
    assert read == ["visits"]
    assert rows("select id from raw.Encounter union all select id from raw.Patient") == [
        ("new",),
        ("a",),
    ]
    by_number = {"resourceType": "Encounter", "subject": {"reference": "Patient?identifier=77"}}
    rows = deliver("visits", by_number)
    assert rows("select subject in p.keys from raw.Encounter, raw.Patient as p") == [(True,)]
    deliver("visits", by_number)
    assert read == []
