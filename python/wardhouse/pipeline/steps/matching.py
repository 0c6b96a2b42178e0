"""Find patients who are registered twice, and read the list of those to merge."""

from typing import Any

import polars as pl

from wardhouse.matching import find_duplicates
from wardhouse.matching.merges import resolve_merges
from wardhouse.matching.people import PAIR_COLUMNS
from wardhouse.pipeline.build import current_build, step
from wardhouse.pipeline.steps.settings import stored_settings
from wardhouse.reading.identities import read_identities


@step
def match_patients(settings: Any, patients: Any) -> pl.DataFrame:
    inputs = current_build().inputs
    # The names are read anew, and joined by their line to rows that were read earlier.
    with inputs.unchanged():
        identities = read_identities(inputs.folder, inputs.layout, stored_settings(settings))
    if identities.is_empty():
        return pl.DataFrame(schema=PAIR_COLUMNS)
    # Joined here, because the database may write whatever it is given to disk.
    kept = patients.filter("status = 'kept'").pl()
    return find_duplicates(kept.join(identities, on=["source_file", "source_line"]))


@step
def merges_table(listed: Any, patients: Any) -> pl.DataFrame:
    lines = listed.pl()
    known = patients.select("patient_id").pl() if lines.height else lines
    return resolve_merges(lines, known["patient_id"])
