"""Makes format_1.tar.xz: a warehouse and the synthetic input that it was built from.

It must stay what commit 6ec1e2d wrote, so run it only in a checkout of that commit:

    uv run python make_format_1.py format_1.tar.xz
"""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import duckdb

from wardhouse.demo import generate

# The ensemble holds the three learners that are not named here.
SETTINGS = """
outcomes:
  by_averaging: {event: {setting: inpatient}, learner: averaging}
  by_cloglog: {event: {setting: inpatient}, learner: cloglog}
  by_lasso: {event: {setting: inpatient}, learner: lasso}
  by_network: {event: {setting: inpatient}, learner: network, options: {widths: 8}}
costs: {diseases: {illness: [A, C, E, I, J, K, M, N, S]}}
prescribing: {max_training_visits: 1000}
programme: {cost_per_patient: 600, effect: 0.2}
"""
USERS_OWN = """
create schema mine;
create table mine.calls as
select patient_id, 'called' as note from scores.patient_risk
where outcome = 'admission' and risk_rank <= 3;
create view mine.call_count as select count(*) as calls from mine.calls;
"""


def make(folder):
    def wardhouse(*arguments):
        command = [sys.executable, "-m", "wardhouse", *arguments, "--out", "out"]
        subprocess.run(command, cwd=folder, check=True)

    generate(700, years=4, dirty=False).write(folder / "input")
    for as_of in ("2023-12-31", "2024-12-31"):
        (folder / "input" / "wardhouse.yml").write_text(f"as_of: {as_of}{SETTINGS}")
        wardhouse("build", "input")
    wardhouse("study", "cost")
    with duckdb.connect(folder / "out" / "warehouse.duckdb") as connection:
        connection.execute(USERS_OWN)


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Path(folder))
        with tarfile.open(sys.argv[1], "w:xz", preset=9) as archive:
            for name in ("input", "out/warehouse.duckdb"):
                archive.add(Path(folder) / name, name, filter=anonymous)
