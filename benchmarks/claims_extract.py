"""Write a made-up flat extract of about LINES medical claim lines, to time `--format claims`.

uv run python benchmarks/claims_extract.py FOLDER LINES
"""

import sys
from pathlib import Path

import duckdb

CLAIMS_A_MEMBER = 40
DIAGNOSES = 12

# Draws come from hashes, so that every run writes the same rows.
TABLES = f"""
create macro draw(key, salt, n) as (hash(key, salt) % n)::integer;
create macro code(key, salt) as
    ['E11', 'I10', 'I50', 'J44', 'N18', 'M54', 'F32', 'K21'][1 + draw(key, salt, 8)]
    || draw(key, salt + 50, 10);

create view members as
select
    'M' || n as member_id, date '1935-01-01' + draw(n, 1, 28000) as birth_date,
    ['F', 'M'][1 + draw(n, 2, 2)] as sex, date '2022-01-01' as start_date,
    ['Gold', 'Silver'][1 + draw(n, 3, 2)] as plan
from range(getvariable('members')) as people (n);

create view claims as
select
    n, 'M' || draw(n, 4, getvariable('members')) as member_id,
    date '2022-01-01' + draw(n, 5, 1090) as day, draw(n, 6, 250) as kind, draw(n, 7, 100) as fate
from range(getvariable('members') * {CLAIMS_A_MEMBER}) as claims (n);

-- Three claims in a hundred are reversed, and two of those are replaced.
create view medical_claims as
select
    'C' || n || '-' || turn as claim_id, line as line_number, member_id,
    if(kind < 40, 'institutional', 'professional') as claim_type,
    day as start_date, day + if(kind = 0, 1 + draw(n, 8, 5), 0) as end_date,
    case when kind < 40 then if(kind = 0, '11', '13') || if(turn = 2, 7, 1) end as bill_type,
    case when kind = 0 then '01' end as discharge_disposition,
    case when kind < 40 then ['0120', '0450', '0510'][1 + (kind > 0)::int + (kind > 4)::int] end
        as revenue_code,
    case when kind >= 40 then '11' end as place_of_service,
    ['99213', '80053', '71046', '93000'][line] as hcpcs_code,
    'D' || draw(n, 9, 5000) as provider_id,
    case when kind < 40 then 'H' || draw(n, 10, 30) end as facility_id,
    (if(turn = 1, -1, 1) * if(kind = 0, 40, 1) * (2000 + draw(n, 20 + line, 20000) - turn // 2)
        / 100)::decimal(12, 2) as paid_amount,
    day + 20 + 30 * (turn > 0)::int as paid_date,
    case when turn = 2 then 'C' || n || '-0' end as original_claim_id,
    {
    ", ".join(
        f"case when draw(n, 11, if(kind = 0, {DIAGNOSES}, 4)) >= {at} then code(n, 100 + {at}) end"
        f" as diagnosis_code_{at + 1}"
        for at in range(DIAGNOSES)
    )
}
from claims, range(1, 5) as lines (line), range(3) as turns (turn)
where line <= 1 + draw(n, 12, 4) and (turn = 0 or fate < 4 - turn);

create view pharmacy_claims as
select
    'R' || n as claim_id, member_id, day as fill_date,
    lpad((93000000 + draw(n, 13, 2000))::varchar, 11, '0') as ndc, 30 as days_supply,
    (draw(n, 14, 9000) / 100)::decimal(12, 2) as paid_amount
from claims where draw(n, 15, 2) = 0;
"""
LINES_A_MEMBER = 105


def write(folder: Path, lines: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with duckdb.connect() as connection:
        connection.execute(f"set variable members = {max(lines // LINES_A_MEMBER, 1)}")
        connection.execute(TABLES)
        for table in ("members", "medical_claims", "pharmacy_claims"):
            connection.table(table).write_csv(str(folder / f"{table}.csv"))
    (folder / "wardhouse.yml").write_text("format: claims\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]), int(sys.argv[2]))
