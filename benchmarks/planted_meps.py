"""Mark costly people of `meps` as enrolled, in a placebo and in a programme that saves 30%.

uv run python benchmarks/planted_meps.py MEPS FOLDER && uv run wardhouse build FOLDER
"""

import shutil
import sys
from pathlib import Path

import duckdb

ENROLLED, SAVING = 1600, 0.3


def plant_in_meps(meps: Path, folder: Path) -> float:
    """Each programme starts on 1 January of a person's second year. Returns the mean saving.

    They have a panel each, so that neither's enrollees are among those compared with the other's.
    """
    shutil.copytree(meps, folder, ignore=shutil.ignore_patterns("charges.*"), dirs_exist_ok=True)
    db = duckdb.connect()
    for name in ("charges", "visits", "coverage", "patients"):
        db.read_csv(meps / f"{name}.csv.gz", all_varchar=True).to_table(name)
    db.execute(f"""
        create table bills as
        select charges.rowid as line, coalesce(charges.patient_id, visits.patient_id) as patient_id,
            year(coalesce(charges.date, visits.start_date)::date) as year, amount::double as amount
        from charges left join visits using (visit_id);

        create table enrolments as
        with first_years as (
            select patient_id, min(year(start_date::date)) as year
            from coverage semi join patients using (patient_id)
            group by patient_id having count(*) = 2
        ),
        costs as (
            select patient_id, year, coalesce(sum(amount), 0) as cost
            from first_years left join bills using (patient_id, year) group by all
        ),
        costly as (
            from costs
            qualify row_number() over (partition by year order by cost desc, patient_id)
                <= {2.5 * ENROLLED}
        )
        select patient_id, make_date(year + 1, 1, 1) as start_date,
            if(year = 2012, 'placebo', 'saving') as programme
        from costly
        qualify row_number() over (partition by year order by md5(patient_id)) <= {ENROLLED};

        create table cut as
        select line, amount from bills inner join enrolments using (patient_id)
        where programme = 'saving' and year = year(start_date);

        update charges set amount = round(amount::double * {1 - SAVING}, 2)
        where rowid in (select line from cut)
    """)
    for name in ("charges", "enrolments"):
        db.table(name).write_csv(str(folder / f"{name}.csv"))
    return -SAVING * db.sql("select sum(amount) from cut").fetchall()[0][0] / ENROLLED


if __name__ == "__main__":
    print(f"The planted saving is {plant_in_meps(*map(Path, sys.argv[1:])):,.0f} a person.")
