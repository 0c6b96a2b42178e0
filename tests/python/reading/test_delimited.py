import gzip
from dataclasses import replace

import pytest

from wardhouse.reading.limits import MAX_COLUMNS, MAX_LINE_LENGTH

HEADER = "visit_id,amount,category\n"


@pytest.fixture(params=["one block", "many blocks"])
def any_blocks(request):
    if request.param == "many blocks":
        request.getfixturevalue("small_blocks")


def test_lines_are_physical_lines(export, any_blocks):
    note = "a long note, with a comma\r\n" * 4 + 'and a ""quote""'
    export.write(
        "charges.csv", f'Title\n\n{HEADER}v1,1,"{note}"\n\nv2,2\nv3,3,x\nv4,1,234.5,\nv5,5,'
    )
    ragged = "wrong number of fields"
    assert export.load().rows("charges", "source_line, visit_id, defect") == [
        (4, "v1", None),
        (10, None, ragged),
        (11, "v3", None),
        (12, None, ragged),
        (13, "v5", None),
    ]
    assert export.column("charges", "category")[0].count("\n") == 4


@pytest.mark.parametrize(
    "rest",
    [
        'v2,2,"open\nv3,3,x\n',
        'v2,2,"open',
        'v2,"2,x\nv3,3,x\n',
        'v2,2,"open\nv3,3,"closed, by the next"\n',
        'v2,2,"open\nv3,3,x\nv4,4,5 inches"\n',
        '"v2,2,x\nv3,3,x"\n',
        'v2,2,"open\n' + "v3,3,x\n" * 40,
    ],
    ids=range(7),
)
def test_an_unclosed_quote_stops_with_its_line(export, any_blocks, rest):
    message = export.write("charges.csv", f"{HEADER}v1,1,x\n{rest}").refusal()
    assert message.startswith('charges.csv, line 3: a quote (")')


def test_an_unclosed_quote_in_the_header_stops(export):
    message = export.write("charges.csv", 'visit_id,amount,"note\nv1,1,secret\n').refusal()
    assert "line 1: a quote" in message


def test_quotes_that_are_not_csv_quoting(export):
    export.write("charges.csv", HEADER + '="007", "1", 5" tube\n')
    assert export.load().rows("charges", "visit_id, amount, category") == [("007", "1", '5" tube')]


@pytest.mark.parametrize(
    "footer", ["Total,30,", "合计,30", ",30,Kokku", "Sum (20 rows),30,\nPage 1"]
)
def test_a_footer_is_skipped_and_noted(export, any_blocks, footer):
    export.write("charges.csv", HEADER + "v1,1.5,total\n" * 20 + footer)
    assert export.load().column("charges", "amount") == ["1.5"] * 20
    assert export.notes("skipped_rows") == [("charges.csv", "footer", footer.count("\n") + 1)]


def test_an_id_that_begins_like_a_total_is_data(export):
    assert export.write("charges.csv", HEADER + "SUM-1,5,x").load().column("charges", "amount")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("v1,5,secret\n", "no header"),
        ("visit_id,amount,Amount\n", "columns 2 and 3 are both headed"),
        ("visit_id,amout\n", "{charges: {amount: amout}}"),
        ("patient_id,amount\n", "visit_id, or patient_id and date"),
        (HEADER + "1.23E+15,5,secret\n", "line 2, column 'visit_id'"),
        (HEADER + "v1,5,secret\namount,visit_id,category\n", "line 3: a second header"),
        ("v1,5,secret\nv2,6,secret\n" + HEADER, "data above the header"),
        (HEADER + "v1,5,x\n" * 200 + "x" * (MAX_LINE_LENGTH + 1), "line 202: longer than"),
        ("x" * (MAX_LINE_LENGTH + 1), "line 1: longer than"),
        ("visit_id,amount" + ",x" * MAX_COLUMNS, "more than 5,000 columns"),
    ],
    ids=range(11),
)
def test_a_refusal_names_its_cause_and_no_value(export, content, cause):
    message = export.write("charges.csv", content).refusal()
    assert message.startswith("charges.csv")
    assert cause in message
    assert "secret" not in message


def test_a_code_page_needs_the_setting(export):
    export.write("charges.csv", (HEADER + "v1,1,x\n" * 150 + "v1,5,Койка\n").encode("cp1251"))
    message = export.refusal()
    assert "line 152" in message
    assert "`encoding:" in message
    assert export.load(encoding="cp1251").column("charges", "category")[-1] == "Койка"


def test_a_byte_order_mark_outranks_the_setting(export):
    export.write("charges.csv", (HEADER + "v1,5,Койка\n").encode("utf-8-sig"))
    assert export.load(encoding="cp1251").column("charges", "category") == ["Койка"]


def test_a_cut_gzip_stops(export):
    export.write("charges.csv.gz", gzip.compress((HEADER + "v1,5,x\n" * 9000).encode())[:-12])
    assert "not a readable gzip file" in export.refusal()


def test_a_table_whose_publisher_never_quotes(export, native):
    tables = [table.model_copy(update={"unquoted_tabs": True}) for table in native.tables]
    export.layout = replace(native, tables=tables)
    export.write("charges.csv", 'visit_id\tcategory\tamount\nv1\t"open\t1\nv2\t"a" b\t2\n')
    assert export.load().column("charges", "category") == ['"open', '"a" b']
    assert export.write("charges.csv", HEADER + 'v1,1,"a,b"\n').load().column(
        "charges", "category"
    ) == ["a,b"]


def test_a_row_of_units_is_skipped_and_a_row_without_ids_is_not(export):
    export.write("charges.csv", HEADER + ",$,\nv1,5,x\n")
    assert export.load().column("charges", "amount") == ["5"]
    assert export.notes("skipped_rows") == [("charges.csv", "units", 1)]
    export.write("charges.csv", HEADER + ",4,\nv1,5,x\n")
    assert export.load().column("charges", "amount") == ["4", "5"]
