import pytest

from wardhouse.errors import DataError
from wardhouse.onboarding.draft import draft_settings
from wardhouse.settings import load_settings

SPELLINGS = {
    "sex": {"f": "female", "女": "female", "m": "male"},
    "setting": {"inpatient": "inpatient", "outpatient": "outpatient", "住院": "inpatient"},
}
EXPORTS = {
    "english": {
        "Members [2024].csv": "MRN,DOB,Gender,Full Name\n007,1980-01-31,F,Secret\n",
        "export2.csv": "Report\nEncounter ID,MRN,Admit Date,Class\nv1,007,2024-01-31,INP\n",
        "bills.csv": "Encounter ID,Amount (EUR)\nv1,5\n",
    },
    "chinese": {
        "患者.csv": "患者编号,出生日期,性别,姓名\n007,1980年1月31日,女,Secret\n",
        "就诊记录.csv": "就诊编号,患者编号,入院日期,就诊类型\nv1,007,2024-01-31,住院\n",
        "费用明细.csv": "就诊编号,金额（元）\nv1,5\n",
    },
    "russian and german": {
        "пациенты.csv": "Код пациента;Дата рождения;ФИО\n007;31.01.1980;Secret\n",
        "Fälle.csv": "Fallnummer;Patienten-Nr.;Aufnahmedatum;Fallart\nv1;007;31.01.2024;I\n",
        "arved.csv": "Visiidi ID;Summa\nv1;5\n",
    },
}


def draft(export, **options):
    text = draft_settings(export.folder, **options).text
    export.write("wardhouse.yml", text)
    return text, load_settings(export.folder).model_dump(exclude_unset=True)


@pytest.mark.parametrize("language", EXPORTS)
def test_the_draft_loads_the_export(export, language):
    for name, content in EXPORTS[language].items():
        export.write(name, content)
    text, settings = draft(export)
    export.load(complete=False, **settings)
    assert export.rows("patients", "patient_id, birth_date") == [("007", "1980-01-31")]
    assert SPELLINGS["setting"][export.column("visits", "setting")[0]] == "inpatient"
    assert export.rows("charges", "visit_id, amount") == [("v1", "5")]
    assert "secret" not in text.lower()
    assert "007" not in text


def test_what_cannot_be_placed_is_marked(export):
    export.write("patients.csv", 'patient_id,sex,"Odd:\n#header"\np1,Z9,x\n')
    export.write("staff.csv", "secret,name,1\n").write("rooms.csv", "site,floor\n")
    text, settings = draft(export, layout="native")
    assert not settings.keys() & {"files", "columns", "values"}
    for mark in ("birth_date", '"z9"', "staff.csv", "required table visits"):
        assert any("TODO" in line and mark in line for line in text.splitlines()), mark
    assert "CHECK: rooms.csv is not read" in text
    assert "#   Odd:" in text
    assert "secret" not in text


def test_a_column_of_many_values_is_not_copied(export):
    export.write("patients.csv", "patient_id,sex\n" + "".join(f"p,secret{n}\n" for n in range(99)))
    assert "secret" not in draft(export)[0]


def test_a_code_page_is_asked_for_and_then_kept(export):
    export.write("患者.csv", EXPORTS["chinese"]["患者.csv"].encode("gb18030"))
    with pytest.raises(DataError, match="--encoding"):
        draft(export)
    settings = draft(export, encoding="gb18030")[1]
    assert settings["encoding"] == "gb18030"
    assert settings["columns"]["patients"]["birth_date"] == "出生日期"
