"""From enrolments to each programme's effect. Nothing is stored, and nobody is scored."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import duckdb
import polars as pl

from wardhouse.causal import measure
from wardhouse.rows import Row, rows_of
from wardhouse.settings import Settings
from wardhouse.settings.programme_effects import TASK
from wardhouse.sql import literal
from wardhouse.tasks.features import FeatureMarts
from wardhouse.tasks.programme_effects import findings
from wardhouse.tasks.programme_effects.cohort import Cohort
from wardhouse.tasks.programme_effects.wording import TOO_FEW
from wardhouse.tasks.protocol import Result, Task

ANALYSED, WITHOUT_OVERLAP = "analysed", "almost nobody like them to compare with"
FINDING_COLUMNS = {
    name: rows_of(programme=pl.String, **columns) for name, columns in findings.TABLES.items()
}


@dataclass(frozen=True)
class ProgrammeEffectsTask(Task[None]):
    # Counts of enrolments, by programme and why they are left out.
    starts: pl.DataFrame
    cohort: str
    follow_up: str
    marts: FeatureMarts

    name = TASK
    finding_columns = FINDING_COLUMNS

    @classmethod
    def each(
        cls, settings: Settings, connection: duckdb.DuckDBPyConnection, tables: dict[str, Any]
    ) -> Iterator[Self]:
        counts = "programme, is_trial, left_out, count(*) filter (is_enrolled) as enrolments"
        starts = tables["starts"].aggregate(counts).order("programme, left_out").pl()
        if starts.height:
            cohort, follow_up, wide, long = (
                f"({tables[name].sql_query()})" for name in ("cohort", "follow_up", "wide", "long")
            )
            yield cls(starts, cohort, follow_up, FeatureMarts(connection.cursor(), wide, long))

    def train(self) -> Result[None]:
        found: dict[str, list[Row]] = {table: [] for table in findings.TABLES}
        for (programme,), starts in self.starts.group_by("programme", maintain_order=True):
            for table, rows in self._findings(programme, starts).items():
                found[table] += [row | {"programme": programme} for row in rows]
        programmes = {row["programme"] for row in found["effects"]}
        estimated = {row["programme"] for row in found["effects"] if row["status"] == "estimated"}
        message = (
            f"Programmes with an estimate: {len(estimated)} of {len(programmes)}. "
            "See ml.programme_effects."
        )
        return Result("trained", message, findings=found)

    def _findings(self, programme: str, starts: pl.DataFrame) -> dict[str, list[Row]]:
        counts = Counter(
            dict(starts.select(pl.col("left_out").fill_null(ANALYSED), "enrolments").rows())
        )
        found = {"effects": findings.nobody_rows(TOO_FEW)}
        if counts[ANALYSED]:
            members, follow_up = (
                self.marts.connection.sql(
                    f"from {table} where programme = {literal(programme)}"
                ).pl()
                for table in (self.cohort, self.follow_up)
            )
            cohort = Cohort.of(members, follow_up, self.marts)
            study = measure(cohort.sample)
            counts.update(
                {ANALYSED: -study.without_overlap, WITHOUT_OVERLAP: study.without_overlap}
            )
            found = {
                "effects": list(findings.effect_rows(study, cohort)),
                "balance": findings.balance_rows(study, cohort),
                "course": list(findings.course_rows(study, cohort)),
            }
        design = "trial" if starts["is_trial"].any() else "observational"
        return found | {
            "effects": [row | {"design": design} for row in found["effects"]],
            "attrition": [{"reason": why, "enrolments": n} for why, n in counts.items() if n],
        }
