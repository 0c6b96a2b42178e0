"""No count under 11 is shown, or can be had by subtraction."""

from itertools import groupby, pairwise

import numpy as np

from report_page import number
from wardhouse.display.counts import count, far_apart, part_of, shown_parts
from wardhouse.display.formats import percent
from wardhouse.display.tables import Column, Table, total_of
from wardhouse.report.cautions import describe_notices
from wardhouse.report.html import render_failure

COLUMNS = [
    Column("Group", "group"),
    Column("People", "people", count),
    Column("Cases", "cases", count, out_of="people"),
    Column("Rate", lambda row: row["cases"] / (row["people"] or 1), percent),
]


def groups(*counts, by="age"):
    return [
        {"by": by, "group": f"{by} {place}", "people": people, "cases": cases}
        for place, (people, cases) in enumerate(counts)
    ]


def test_the_sexes_do_not_give_away_an_age_band_that_is_not_listed():
    rows = groups((900, 36), (900, 30), by="sex") + groups((500, 14), (500, 20), (400, 26))
    everyone = {"group": "all", "people": 1800, "cases": 66}
    cells = Table("", COLUMNS, rows, total=everyone, within="by").cells
    assert [row[2] for row in cells] == ["36", "30", "hidden", "20", "26"]
    assert cells[2] == ["age 0", "500", "hidden", "hidden"]


def test_nearly_all_is_as_telling_as_a_few():
    cells = Table("", COLUMNS, groups((50, 47), (60, 30), (900, 400))).cells
    assert [row[2] for row in cells] == ["hidden", "hidden", "400"]
    assert part_of(47, 50) == "nearly all of 50"
    assert shown_parts([1] * 11 + [20, 90]) == [None] * 12 + [90]


def test_subtraction_finds_no_small_count_in_any_random_table():
    random = np.random.default_rng(0)
    protected = 0
    for _ in range(1500):
        people = random.choice([0, 1, 4, 10, 11, 15, 30, 200, 900], random.integers(1, 8))
        rows = groups(*zip(people, random.binomial(people, random.random()), strict=True))
        total = total_of(rows, "people", "cases", group="all")
        table = Table("", COLUMNS, rows[random.integers(2) :], total=total)
        read = [[number(cell) for cell in row[1:3]] for row in [table.total_cells, *table.cells]]
        # Everyone, cases, and the others where both are shown.
        kinds = [[n, cases, None if None in (n, cases) else n - cases] for n, cases in read]
        for whole, *parts in zip(*kinds, strict=True):
            shown = [part for part in parts if part is not None]
            found = shown if whole is None else [whole, whole - sum(shown), *shown]
            assert not any(0 < value < 11 for value in found), (rows, table.cells)
            protected += len(shown) < len(parts)
        assert all((row[3] == "hidden") == ("hidden" in row[1:3]) for row in table.cells)
    assert protected > 1000


def test_a_table_with_no_small_count_hides_nothing():
    assert not Table("", COLUMNS, groups((22, 11), (40, 0), (0, 0))).hides_any


def test_lists_that_hold_one_another_differ_by_no_small_count():
    assert far_apart([100, 30, 8, 14, 25, 45, 95], lambda caught: [caught]) == [100, 30, 14, 45]


def test_what_few_people_have_is_not_named():
    conditions = Table("", COLUMNS[:2], groups((300, 0), (4, 0)), overlap=True)
    assert conditions.cells == [["age 0", "300"]] and conditions.hides_any
    notice = {"topic": "several_units", "source_table": "measurements", "message": "Units."}
    said = describe_notices(
        [
            notice | {"subject": "glucose", "row_count": 500},
            notice | {"subject": "hiv", "row_count": 3},
        ]
    )
    assert said == "Units. In measurements, glucose (500 rows); measurements (<11 rows)."


def test_a_failed_builds_reasons_lose_their_small_counts():
    failure = render_failure(["failed on 3 rows, 1,003 rows and 13 rows; 2 × after death"])
    assert "on &lt;11 rows, 1,003 rows and 13 rows; &lt;11 × after" in failure
    failure = render_failure(["4 rows were rejected. That is 8.0% of 50, and the limit is 5%."] * 3)
    assert failure.count("&lt;11 rows were rejected. That is too many, and the limit is 5%.") == 1


def test_subtraction_finds_no_small_count_on_the_demos_page(report):
    counted = {"People", "Encounters", "Stays", "Hospital stays", "Cases", "Outcomes", "Enrolments"}
    tried = 0
    for table in (table for section in report.sections for table in report.tables(section)):
        for heading in counted & set(table.total or ()):
            for _, rows in groupby(
                table.rows, lambda row: row.get("Group", " ").rpartition(" ")[0]
            ):
                shown = [number(row[heading]) or 0 for row in rows]
                left = number(table.total[heading]) - sum(shown)
                assert not any(0 < value < 11 for value in [left, *shown]), table.caption
                tried += 1
    assert tried > 20


def test_the_demos_lists_differ_by_no_small_count_of_outcomes(report, demo):
    left_out = 0
    for task in ("admission", "diabetes", "readmission"):
        query = "select top_share, non_birth_events_caught from ml.capacity where task = ?"
        caught = {f"Top {share:.0%}": n for share, n in demo.rows(query, task)}
        caught["Everyone"] = caught.pop("Top 100%")
        lists = report.table(f"task-{task}", "Longer and shorter").rows
        shown = [0, *(caught[row["List"].removesuffix(" (the worklist)")] for row in lists)]
        assert not any(0 < more - fewer < 11 for fewer, more in pairwise(shown))
        left_out += len(caught) - len(lists)
    assert left_out
