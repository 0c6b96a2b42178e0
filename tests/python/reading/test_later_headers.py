"""Two exports in one file."""

import pytest
import xlsxwriter

FIRST = "visit_id,amount,patient_amount\n"


@pytest.mark.parametrize("rows", [1, 150])
@pytest.mark.parametrize(
    "second",
    [
        "Visit ID,Patient_Amount,AMOUNT",
        "visit_id,quantity,amount",
        "visit_id,qty,total",
        "visit_id,amount",
        "charge_id,visit_id,amount,patient_amount",
        "visit_id;amount;patient_amount",
        '"amount","visit_id","date","category"',
    ],
)
def test_another_header_stops_at_its_line(export, second, rows):
    export.write("charges.csv", FIRST + "v1,100,10\n" * rows + f"{second}\nv1,2,200\n")
    assert export.refusal().startswith(f"charges.csv, line {rows + 2}: a second header")


def test_the_same_header_in_another_case_is_skipped(export):
    export.write("charges.csv", FIRST + "v1,1,\n\ufeffVisit Id,AMOUNT,PatientAmount\nv1,2,\n")
    assert export.load().rows("charges", "amount, defect") == [("1", None), ("2", None)]


def test_a_value_that_is_a_column_name_is_data(export):
    export.write("prescriptions.csv", "visit_id,product,drug_group\nva,product,x\n")
    assert export.load().column("prescriptions", "product") == ["product"]


def test_another_header_in_a_sheet_stops(export):
    rows = [["visit_id", "amount"], ["v1", 1], [], ["Amount", "Visit_Id", "Date"], [2, "v1"]]
    with xlsxwriter.Workbook(export.folder / "charges.xlsx") as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    assert export.refusal().startswith("charges.xlsx, line 4: a second header")
