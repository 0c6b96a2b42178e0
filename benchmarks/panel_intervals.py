"""How often the intervals of bi.panels miss 1, when members are dealt to clinicians at random."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import duckdb
import typer

DEAL = """
    create or replace table marts.attribution as
    select patient_id, year, cast(
        row_number() over (partition by year order by md5(patient_id || $seed)) // $size as string
    ) as provider_id
    from marts.patient_years where covered_days > 0
"""
MISSES = """
    select
        count(*), sum((cost_ratio_low > 1)::int), sum((cost_ratio_high < 1)::int),
        sum((admission_ratio_low > 1)::int), sum((admission_ratio_high < 1)::int)
    from ({panels}) where cost_ratio is not null
"""
SIZES, PANELS = (30, 100, 1000), 1000


def main(out: Annotated[Path, typer.Argument(help="The output folder of a build.")]) -> None:
    work = out / ".build"
    panels = next(work.glob("target/compiled/**/panels.sql")).read_text(encoding="utf-8")
    print("members  panels  cost: too high, too low  admissions: too high, too low")
    with (
        tempfile.TemporaryDirectory() as folder,
        duckdb.connect(shutil.copy(work / "warehouse.duckdb", folder)) as connection,
    ):
        for size in SIZES:
            totals, seed = [0] * 5, 0
            while totals[0] < PANELS:
                seed += 1
                connection.execute(DEAL, {"seed": str(seed), "size": size})
                [found] = connection.sql(MISSES.format(panels=panels)).fetchall()
                if not found[0]:
                    raise SystemExit(f"{out} has no charges, or too few members.")
                totals = [total + count for total, count in zip(totals, found, strict=True)]
            shares = (f"{count / totals[0]:13.1%}" for count in totals[1:])
            print(f"{size:7} {totals[0]:7}", *shares)


if __name__ == "__main__":
    typer.run(main)
