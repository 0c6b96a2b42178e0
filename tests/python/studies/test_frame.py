"""Adding a study's tables to a published warehouse and its report."""

import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest

from support import Database, build
from wardhouse.errors import DataError, UsageError
from wardhouse.pipeline import studying
from wardhouse.report.sections.studies import lay_out
from wardhouse.storage.publish import publish
from wardhouse.storage.studies import kept_studies
from wardhouse.storage.study_tables import COUNT, TEXT, WHOLE, Findings, StudyTable, with_interval
from wardhouse.storage.workspace import Workspace

COLUMNS = {
    "drug": (TEXT, "It's a <b>name</b>."),
    "place": (WHOLE, "Its rank."),
    "patients": (COUNT, "How many."),
    **with_interval("share", "Their share."),
}
ROWS = [
    {"drug": "<script>'x'", "place": 1, "patients": 1200, "share": 0.5}
    | {"share_low": 0.4, "share_high": 0.6},
    {"drug": "rare", "place": 2, "patients": 7, "share": 0.777},
]


def table(name, rows=ROWS):
    return StudyTable.of(name, "Drugs & more", "One row per drug.", COLUMNS, rows)


def add(workspace, name, *tables, progress=print):
    findings = Findings(f"Found <{name}>.", list(tables))
    return studying.run_study(workspace, name, lambda _: None, lambda _: findings, progress)


def study_tables(path):
    query = "select table_name from duckdb_tables() where schema_name = 'studies'"
    return set(Database(path).frame(query)["table_name"]) - {"runs", "contents"}


@contextmanager
def held_open(path, read_only):
    """Another process holds the file until it is sent a line."""
    script = f"import duckdb, sys; c = duckdb.connect(sys.argv[1], {read_only}); print(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", script, path], **pipes) as holder:
        holder.stdout.readline()
        yield holder
        if holder.poll() is None:
            holder.communicate(b"\n")


def test_tables_are_added_commented_dated_and_shown(workspace, demo):
    with held_open(workspace.warehouse, read_only=True):
        said = add(workspace, "one", table("one_drugs"))
    assert "Found <one>." in said and "studies.one_drugs" in said
    published, as_of = (
        Database(workspace.warehouse),
        demo.value("select as_of from quality.data_period"),
    )
    assert published.rows("select drug, patients, as_of from studies.one_drugs") == [
        ("<script>'x'", 1200, as_of),
        ("rare", 7, as_of),
    ]
    for listing in ("duckdb_columns()", "duckdb_tables()"):
        assert not published.rows(
            f"from {listing} where schema_name = 'studies' and comment is null"
        )
    for unchanged in (
        "from scores.patient_risk order by all",
        "select tags['storage_version'] from duckdb_databases() where database_name = 'warehouse'",
    ):
        assert published.rows(unchanged) == demo.rows(unchanged)
    report = workspace.report.read_text()
    assert "&lt;script&gt;" in report and "Found &lt;one&gt;" in report
    assert not any(text in report for text in ("<script>", "<one>", "<b>name"))


def test_small_counts_are_hidden_with_the_figures_made_from_them():
    more = [*ROWS, ROWS[0] | {"drug": "next", "place": 3, "patients": 40}]
    assert lay_out(table("drugs", more)).cells == [
        ["<script>'x'", "1", "1,200", "0.500 (0.400 to 0.600)"],
        ["rare", "2", "hidden", "hidden"],
        ["next", "3", "hidden", "hidden"],
    ]


def test_a_rerun_replaces_only_its_own_tables(workspace):
    add(workspace, "one", table("one_old"), table("one_drugs"))
    with duckdb.connect(workspace.warehouse) as connection:
        connection.execute("create table studies.mine as select 1 as n")
    add(workspace, "two", table("two_drugs"), table("two_empty", []))
    add(workspace, "one", table("one_drugs", ROWS[:1]))
    assert study_tables(workspace.warehouse) == {"one_drugs", "two_drugs", "two_empty", "mine"}
    assert Database(workspace.warehouse).value("select count(*) from studies.one_drugs") == 1
    assert "Study: two" in workspace.report.read_text()
    with pytest.raises(DataError, match=r"your own studies\.mine"):
        add(workspace, "one", table("mine"))


def test_publishing_keeps_studies_unless_real_data_replaces_the_demo(workspace):
    add(workspace, "one", table("one_drugs"))
    before = Database(workspace.warehouse).rows("from studies.one_drugs")
    for is_demo in (True, False):
        with duckdb.connect(workspace.working_copy) as connection:
            connection.execute("create or replace table numbers as select 1 as n")
            studies = kept_studies(connection, workspace, is_demo)
            publish(connection, workspace, [("main", "numbers")], is_demo, studies)
        if is_demo:
            assert Database(workspace.warehouse).rows("from studies.one_drugs") == before
    assert study_tables(workspace.warehouse) == set()


def test_a_study_waits_for_a_build_and_gives_up_in_the_end(workspace, monkeypatch):
    workspace.create()
    with held_open(workspace.working_copy, read_only=False) as holder:
        with monkeypatch.context() as patch, pytest.raises(DataError, match="Another build"):
            patch.setattr(studying, "LONGEST_WAIT_SECONDS", 0)
            add(workspace, "one", table("one_drugs"))
        assert study_tables(workspace.warehouse) == set()
        add(workspace, "one", table("one_drugs"), progress=lambda _: holder.communicate(b"\n"))
        assert holder.poll() == 0
    assert study_tables(workspace.warehouse) == {"one_drugs"}


def test_a_folder_with_no_warehouse_is_refused_and_not_made(tmp_path):
    with pytest.raises(UsageError, match="Build it first"):
        add(Workspace(tmp_path / "none"), "one")
    assert not (tmp_path / "none").exists()


@pytest.mark.slow
def test_a_later_build_keeps_the_study_and_says_that_it_is_older(workspace, tmp_path):
    add(workspace, "one", table("one_drugs"))
    (tmp_path / "earlier.yml").write_text("as_of: 2023-12-31")
    rebuilt = build(None, workspace.out, config=tmp_path / "earlier.yml")
    assert rebuilt.value("select max(as_of)::text from studies.one_drugs") == "2024-12-31"
    report = workspace.report.read_text()
    assert "Drugs &amp; more" in report and "built again since" in report
