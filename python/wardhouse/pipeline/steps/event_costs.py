"""Price the events that a programme would prevent, from the encounters of their kind."""

from typing import Any

import duckdb
import polars as pl

from wardhouse.learners.examples import MAX_FIT_ROWS
from wardhouse.sql import literal
from wardhouse.tasks.event_costs import MIN_TO_MODEL, EventCosts, mean_bill, modelled_costs
from wardhouse.tasks.features import FeatureMarts


def event_costs(
    session: duckdb.DuckDBPyConnection,
    name: str,
    scored: pl.DataFrame,
    tables: dict[str, Any],
) -> EventCosts | None:
    source = {key: f"({table.sql_query()})" for key, table in tables.items()}
    own = f"outcome = {literal(name)}"
    # One that has no bill, or is not over, has no cost: it would understate the mean.
    events = f"""
        select patient_id, start_date, start_date > as_of - interval 1 year as is_recent,
            case when total_cost > 0 and end_date <= as_of then total_cost::double end as cost
        from {source["encounters"]} cross join {source["period"]}
        where visit_id in (select visit_id from {source["events"]} where {own} and not is_birth)
    """
    with session.cursor() as cursor:
        past = cursor.sql(f"""
            select examples.patient_id, as_of, year_end, person_key,
                round(avg(cost) * count(*), 2) as label
            from {source["examples"]} as examples
            inner join ({events}) as events
                on examples.patient_id = events.patient_id
                and start_date > as_of and start_date <= ends
            where {own} and examples.label
            group by all
            having count(cost) > 0
            order by person_key, as_of
            limit {MAX_FIT_ROWS}
        """).pl()
        if past["person_key"].n_unique() >= MIN_TO_MODEL:
            marts = FeatureMarts(cursor, source["wide"], source["long"])
            (as_of,) = cursor.sql(f"select as_of from {source['period']}").fetchall()[0]
            return modelled_costs(past, scored.with_columns(year_end=as_of), marts)
        bills = cursor.sql(f"from ({events}) where cost is not null order by cost").pl()
    return mean_bill(bills, scored.height)
