import pytest

from wardhouse.errors import UsageError

KINDS = {
    "DRG": "category",
    "drg_weight": "number",
    "AgeGroup": "category",
    "days_in_icu": "number",
    "age_at_diagnosis": "number",
    "days_on_ward": "number",
    "ward_at_admission": "category",
    "num_procedures": "number",
    "住院天数": "number",
    "cost_centre": None,
    "x": None,
}


def test_a_name_may_say_the_kind(export):
    export.write("charges.csv", f"visit_id,amount,{','.join(KINDS)}\nv1,5{',872' * len(KINDS)}\n")
    export.load(attributes={"charges": list(KINDS)})
    assert dict(export.rows("attributes", "name, kind")) == KINDS


def test_the_setting_outranks_the_name_and_a_code_is_never_rewritten(export):
    export.write("charges.csv", "visit_id;amount;ward;score\nv1;5;05;1E5\nv1;5;1,5;1,500\n")
    kinds = {"ward": "number", "score": "category"}
    export.load(attributes={"charges": list(kinds)}, attribute_kinds={"charges": kinds})
    assert sorted(export.rows("attributes", "kind, value")) == [
        ("category", "1,500"),
        ("category", "1E5"),
        ("number", "1.5"),
        ("number", "5"),
    ]


@pytest.mark.parametrize("named", [True, False])
def test_a_kind_that_cannot_hold_stops(export, named):
    export.write("charges.csv", "visit_id,amount,x\nv1,5,1\nv1,5,high\n")
    kinds = {"charges": {"x": "number"}}
    if named:
        message = export.refusal(attributes={"charges": "x"}, attribute_kinds=kinds)
        assert message.startswith("charges.csv, line 3, column 'x': not a number")
    else:
        assert "not under `attributes`" in export.refusal(UsageError, attribute_kinds=kinds)
