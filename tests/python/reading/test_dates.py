import pytest
from pydantic import ValidationError

from wardhouse.settings import Settings


def cover(export, *starts):
    lines = "".join(f"p1;{start}\n" for start in starts)
    return export.write("coverage.csv", "patient_id;start_date\n" + lines)


def starts(export, **settings):
    return export.load(**settings).column("coverage", "start_date")


def test_each_spelling_of_one_day(export):
    written = [
        *("2024-1-31", "2024/01/31", "2024.01.31", "20240131", "20240131235959", "20240131T2359"),
        *("31 Jan 2024", "31-JAN-24", "31JAN2024:10:00:00", "Jan 31, 2024", "31st January 2024"),
        *("Wednesday, January 31, 2024", "31 января 2024 г.", "31. jaanuar 2024", "31.1.2024"),
        *("2024-01-31 23:59:59.123+03", "2024-01-31T00:00:00Z", "2024-01-31 10:00:00 UTC"),
        *("2024年1月31日 下午3:05", "1/31/24", "31.01.2024 10.30", "2024-Jan-31"),
    ]
    assert starts(cover(export, *written)) == ["2024-01-31"] * len(written)


@pytest.mark.parametrize("bad", ["2024-02-30", "2024", "2024-01", "45322", "soon", "0024-01-01"])
def test_an_unreadable_date_never_looks_clean(export, bad):
    assert starts(cover(export, "2024-01-31", "2024-01-30", bad))[2] == f"?{bad}"


def test_no_evidence_stops_until_the_setting_is_given(export):
    message = cover(export, "01/01/2024", "01/02/2024").refusal()
    assert "coverage.csv, line 3, column 'start_date'" in message
    assert "date_format" in message
    assert "01/02" not in message
    assert starts(export, date_format="%d/%m/%Y")[1] == "2024-02-01"
    assert starts(export, date_format={"coverage": "MM/DD/YYYY"})[1] == "2024-01-02"


def test_the_last_row_settles_all_before_it(export, small_blocks):
    loaded = starts(cover(export, *["01/02/2024"] * 30, "01/13/2024"))
    assert loaded == ["2024-01-02"] * 30 + ["2024-01-13"]


def test_a_sibling_column_settles_the_order(export):
    export.write("coverage.csv", "patient_id,start_date,end_date\np1,01/02/2024,12/31/2024\n")
    assert starts(export) == ["2024-01-02"]
    assert ("coverage.csv", "start_date: dates read month first", None) in export.notes("format")


def test_dotted_dates_are_day_first_unless_shown_otherwise(export):
    assert starts(cover(export, "01.02.2024")) == ["2024-02-01"]
    assert starts(cover(export, "01.02.2024", "01.31.2024"))[0] == "2024-01-02"


def test_a_rare_contradiction_is_unreadable_and_a_mix_stops(export):
    assert starts(cover(export, *["31/01/2024"] * 20, "01/31/2024"))[-1] == "?01/31/2024"
    assert "month first" in cover(export, *["31/01/2024", "01/31/2024"] * 5).refusal()


def test_a_setting_that_the_values_contradict_stops(export):
    assert "`date_format` says" in cover(export, "1/31/2024", "1/2/2024").refusal(date_format="dmy")


def test_birth_dates_need_their_century(export):
    export.write("patients.csv", "patient_id,birth_date\np1,31.01.24\n")
    assert "four-digit years" in export.refusal()


def test_a_year_is_no_number_of_days(export):
    export.write("patients.csv", "patient_id,birth_date\np1,1974\n")
    assert export.load().column("patients", "birth_date") == ["?1974"]


def test_dates_half_converted_by_a_spreadsheet_stop(export):
    converted = [f"2024-0{day}-01" for day in range(2, 9)]
    assert "swapping" in cover(export, *converted, "1/13/2024", "1/14/2024").refusal()


@pytest.mark.parametrize(
    "wrong", [{"date_format": "%Y"}, {"encoding": "klingon"}, {"decimal_mark": {"charges": ";"}}]
)
def test_format_settings_are_checked(wrong):
    with pytest.raises(ValidationError):
        Settings.model_validate(wrong)
