"""Two-digit years at either end, numbers of days, and placeholders for no date."""

from contextlib import suppress
from datetime import date, timedelta
from random import Random

import pytest

from wardhouse.errors import DataError

EXCEL, SAS, UNIX = date(1899, 12, 30), date(1960, 1, 1), date(1970, 1, 1)


def visits(export, *days):
    rows = "".join(f"v{at};p1;{day};other\n" for at, day in enumerate(days))
    return export.write("visits.csv", "visit_id;patient_id;start_date;setting\n" + rows)


def charges(export, *days):
    rows = "".join(f"p1;{day};5\n" for day in days)
    return export.write("charges.csv", "patient_id;date;amount\n" + rows)


def patients(export, births, deaths=None):
    pairs = zip(births, deaths or [""] * len(births), strict=True)
    rows = "".join(f"p{at};{born};{died}\n" for at, (born, died) in enumerate(pairs))
    return export.write("patients.csv", "patient_id;birth_date;death_date\n" + rows)


def numbered(epoch, *days):
    return [(date.fromisoformat(day) - epoch).days for day in days]


@pytest.mark.parametrize("mark", "./-")
@pytest.mark.parametrize("written", [["24.01.31", "23.12.05"], ["31.01.24", "05.12.23"]])
def test_no_visit_is_in_the_future(export, written, mark):
    visits(export, *(day.replace(".", mark) for day in written)).load()
    assert export.column("visits", "start_date") == ["2024-01-31", "2023-12-05"]


def test_a_year_before_the_name_of_a_month(export):
    charges(visits(export, "24-Jan-31"), "15-JAN-24").load()
    assert export.column("visits", "start_date") == ["2024-01-31"]
    assert export.column("charges", "date") == ["2024-01-15"]


def test_a_year_at_either_end_stops_until_the_setting_is_given(export):
    message = visits(export, "24.01.15", "23.02.16").refusal()
    assert message.startswith("visits.csv, line 2, column 'start_date': the year may be first")
    assert export.load(date_format="ymd").column("visits", "start_date")[0] == "2024-01-15"
    assert export.load(date_format="dmy").column("visits", "start_date")[0] == "2015-01-24"


def test_other_files_give_the_years_each_time_they_change(export):
    charges(export, "24.01.15", "23.02.16")
    assert visits(export, "2024-03-01").load().column("charges", "date")[0] == "2024-01-15"
    assert visits(export, "2015-03-01").load().column("charges", "date")[0] == "2015-01-24"
    assert "first or last" in visits(export, "2019-03-01").refusal()


def test_other_files_give_the_form_where_years_do_not(export):
    export.write("coverage.csv", "patient_id,start_date,end_date\np1,08.01.01,27.12.31\n")
    visits(export, "24.01.31").load()
    assert export.rows("coverage", "start_date, end_date") == [("2008-01-01", "2027-12-31")]


def test_cover_may_end_in_the_future(export):
    export.write("coverage.csv", "patient_id,start_date,end_date\np1,01.07.24,01.07.29\n").load()
    assert export.rows("coverage", "start_date, end_date") == [("2024-07-01", "2029-07-01")]


def test_a_late_row_moves_the_year_to_the_front(export, small_blocks):
    visits(export, *["24.01.15"] * 9, "24.01.31", "24.01.31").load()
    assert export.column("visits", "start_date") == ["2024-01-15"] * 9 + ["2024-01-31"] * 2


@pytest.mark.parametrize("epoch", [EXCEL, SAS, UNIX])
def test_numbers_of_days_count_from_where_the_visits_say(export, epoch):
    days, births = ["2014-01-31", "2014-03-01"], ["1971-02-12", "1985-05-01"]
    patients(visits(export, "2014-02-01"), ["1971-02-12"])
    assert charges(export, *numbered(epoch, *days)).load().column("charges", "date") == days
    if epoch == EXCEL:
        patients(export, numbered(epoch, *births)).load()
        assert export.column("patients", "birth_date") == births


def test_births_count_as_the_visits_do(export):
    births = ["1931-02-12", "1961-01-01", "1990-02-12"]
    patients(export, numbered(SAS, *births))
    visits(export, *numbered(SAS, "2024-01-31"))
    assert export.load().column("visits", "start_date") == ["2024-01-31"]
    assert export.column("patients", "birth_date") == births
    # These could be Unix's days of 2024 too, until another file gives the year.
    visits(charges(export, "2014-05-01"), *numbered(SAS, "2014-01-31"))
    assert export.load().column("visits", "start_date") == ["2014-01-31"]
    assert export.column("patients", "birth_date") == births


def test_numbers_of_days_that_nothing_settles_stop(export):
    message = patients(export, [11000, 14000, 20000]).refusal()
    assert message.startswith("patients.csv, line 2, column 'birth_date': nothing shows which day")
    export.load(date_format={"patients": "SAS"})
    assert export.column("patients", "birth_date")[0] == "1990-02-12"


def test_placeholders_for_the_living_are_missing(export):
    written = ["1900-01-01", "1899-12-30 00:00:00", "01.01.1900", "0001-01-01", "1753-01-01", "0"]
    written += ["1970-01-01", "2099-12-31", "9999-12-31", "99999999", "00.01.1900", "2023-05-07"]
    patients(export, ["1900-01-01"] * len(written), written).load()
    assert export.column("patients", "death_date") == [None] * 11 + ["2023-05-07"]
    assert set(export.column("patients", "birth_date")) == {"1900-01-01"}


def test_a_first_day_among_its_neighbours_is_real(export):
    deaths = ["1970-01-01", "1971-03-04", "1968-05-06", "1924-01-01"]
    assert (
        patients(export, ["1901-05-06"] * 4, deaths).load().column("patients", "death_date")
        == deaths
    )


def test_an_absurdly_far_end_is_open(export):
    ends = ["292278994-08-17T07:12:55Z", "2999-12-31", "4712-12-31", "infinity", "1900-01-01"]
    rows = "".join(f"p1,2020-01-01,{end}\n" for end in [*ends, "2030-12-31"])
    export.write("coverage.csv", "patient_id,start_date,end_date\n" + rows).load()
    assert export.column("coverage", "end_date") == ["9999-12-31"] * 4 + [None, "2030-12-31"]


@pytest.mark.parametrize("seed", range(2))
def test_a_few_dates_in_any_form_are_read_rightly_or_stop(export, seed):
    draw, read = Random(seed), 0
    forms = [f"{{:{order}}}".format for order in ("%y.%m.%d", "%d.%m.%y", "%y/%m/%d", "%m/%d/%y")]
    forms += [lambda day, epoch=epoch: (day - epoch).days for epoch in (EXCEL, SAS, UNIX)]
    for form in forms:
        first = date(draw.randint(2001, 2024), 1, 1)
        days = [first + timedelta(draw.randrange(700)) for _ in range(draw.choice([3, 8, 40]))]
        charges(visits(export, first + timedelta(300)), *map(form, days))
        with suppress(DataError):
            assert export.load().column("charges", "date") == list(map(str, days))
            read += 1
    assert read >= 5
