"""The score history exists only in the warehouse, so another population must not overwrite it."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import duckdb

from wardhouse.errors import UsageError

# Two exports that both number their patients from 1 share ids, but hardly any years of birth.
LEAST_AGREEING_SHARE = 0.5
# Of the smaller population. A hospital sees only some of last year's patients again.
LEAST_COMMON_SHARE = 0.1
# Of those scored at a date that is now scored again. A correction removes few of them.
LEAST_RESCORED_SHARE = 0.75


@dataclass(frozen=True)
class Overlap:
    """Counts of patients. One is `common` if both the id and the year of birth are the same."""

    published: int
    incoming: int
    same_id: int
    common: int
    scored: int
    scored_and_common: int

    @property
    def is_another_population(self) -> bool:
        return self.common < max(
            LEAST_AGREEING_SHARE * self.same_id,
            LEAST_COMMON_SHARE * min(self.published, self.incoming),
        )

    @property
    def loses_scores(self) -> bool:
        return self.scored_and_common < LEAST_RESCORED_SHARE * self.scored


def keeps_history(
    connection: duckdb.DuckDBPyConnection,
    *,
    history: str,
    published: str,
    incoming: str,
    as_of: date | None,
    place: Path,
    replace: bool,
) -> bool:
    """Whether the history is carried on. Unless `replace`, refuses a build that would lose it.

    `history`, `published` and `incoming` are tables: the scores, their patients and the new ones.
    """
    if not connection.sql(f"select 1 from {history} limit 1").fetchall():
        return True
    overlap = _overlap(connection, history, published, incoming, as_of)
    if not (overlap.incoming and as_of):
        # The gate stops this build, and says why.
        return True
    if replace:
        return not overlap.is_another_population
    cure = "Choose another output folder, or pass --replace (the var `replace: true`)"
    if overlap.is_another_population:
        raise UsageError(
            f"{place} holds the score history of another population: fewer than "
            f"{_under(overlap.common, overlap.published)} of its patients are in this input with "
            f"the same id and year of birth. {cure} to discard that history."
        )
    if overlap.loses_scores:
        raise UsageError(
            f"{place} holds the scores of {as_of}, and this input has fewer than "
            f"{_under(overlap.scored_and_common, overlap.scored)} of those patients, so it is "
            f"another population or a part of one. {cure} to replace that date's scores."
        )
    return True


def _overlap(
    connection: duckdb.DuckDBPyConnection,
    history: str,
    published: str,
    incoming: str,
    as_of: date | None,
) -> Overlap:
    query = f"""
        select
            count(earlier.patient_id),
            count(later.patient_id),
            count(*) filter (earlier.patient_id = later.patient_id),
            count(*) filter (year(earlier.birth_date) = year(later.birth_date)),
            count(scored.patient_id),
            -- A patient scored earlier may have left the published ones, and their birth date too.
            count(scored.patient_id) filter (
                later.patient_id is not null
                and coalesce(year(earlier.birth_date) = year(later.birth_date), true)
            )
        from {published} as earlier
        full join (select distinct patient_id from {history} where as_of = ?) as scored
            on earlier.patient_id = scored.patient_id
        full join (from {incoming} where status = 'kept') as later
            on coalesce(earlier.patient_id, scored.patient_id) = later.patient_id
    """
    return Overlap(*connection.execute(query, [as_of]).fetchall()[0])


def _under(part: int, whole: int) -> str:
    return f"{100 * part // whole + 1}%"
