"""The Tuva sample under the headers of real extracts, and the other public samples as they are."""

import pytest
from polars.testing import assert_frame_equal

from header_placement import header_sets, outcomes, write_extract
from support import build, public_data, run
from wardhouse.onboarding.draft import draft_settings

pytestmark = pytest.mark.slow

SETS = header_sets()


def marts_of(folder, out, layout):
    built = build(folder, out, "+models/marts", format=layout)
    names = built.rows("select table_name from duckdb_tables() where schema_name = 'marts'")
    return {name: built.frame(f"from marts.{name} order by all") for (name,) in names}


@pytest.fixture(scope="module")
def tuva_marts(tmp_path_factory):
    return marts_of(public_data("tuva"), tmp_path_factory.mktemp("tuva"), "tuva")


@pytest.mark.parametrize("name", SETS)
def test_no_header_is_placed_wrongly(name, tmp_path):
    folder = write_extract(public_data("tuva"), SETS[name], tmp_path / "in")
    found = [outcome for outcome, _, _ in outcomes(folder, SETS[name])]
    assert "wrong" not in found
    assert found.count("unplaced") <= 2 < found.count("right")


@pytest.mark.parametrize("name", ["arkansas", "marketscan", "commercial"])
def test_init_then_build_gives_the_marts_of_tuva(name, tuva_marts, tmp_path):
    folder = write_extract(public_data("tuva"), SETS[name], tmp_path / "in", is_whole=True)
    assert "Layout: claims" in run("wardhouse", "init", folder).stdout
    marts = marts_of(folder, tmp_path / "out", None)
    assert marts["encounters"].height
    for table, mart in tuva_marts.items():
        assert_frame_equal(marts[table], mart)


@pytest.mark.parametrize(
    ("sample", "layout"),
    [
        *[(name, name) for name in ("tuva", "omop", "synthea", "fhir")],
        ("fhir_claims", "fhir"),
        *[("mimic3", "mimic"), ("mimic4", "mimic"), ("synpuf_all_claims", "synpuf")],
    ],
)
def test_a_standard_layout_needs_only_its_name(sample, layout):
    draft = draft_settings(public_data(sample))
    settings = [line for line in draft.text.splitlines() if line and not line.startswith("#")]
    assert (settings, draft.todos) == ([f"format: {layout}"], [])
