"""What a programme takes each patient's stays to cost."""

from datetime import date

import numpy as np
import polars as pl
from pytest import approx
from scipy import stats

from simulated_members import simulate, tables_of
from wardhouse.pipeline.steps.event_costs import event_costs
from wardhouse.tasks.event_costs import mean_bill


def priced(people):
    """The ill have two stays of 15,000 a year and others one of 5,000, beside other encounters."""
    members = simulate(people)
    connection, tables = tables_of(members)
    connection.execute("""
        create table stays as
        select patient_id || as_of || kind as visit_id, patient_id, as_of + 30 as start_date,
            as_of + 35 as end_date, kind = 'birth' as is_birth,
            if(kind = 'office', 'outpatient', 'inpatient') as setting,
            case when kind in ('birth', 'office') then 99000 when kind = 'unbilled' then 0
                when is_ill then 15000 else 5000 end as total_cost
        from members, (values ('stay'), ('unbilled'), ('birth'), ('office')) as kinds (kind)
        where not is_scored and (is_ill or kind <> 'unbilled')
    """)
    queries = {
        "examples": "select * replace (label is not null as label), 'a' as outcome from examples",
        "encounters": "select * exclude (is_birth) from stays",
        "events": "select 'a' as outcome, * from stays where setting = 'inpatient'",
        "period": "select date '2024-12-31' as as_of",
    }
    tables |= {name: connection.sql(query) for name, query in queries.items()}
    latest = members.filter(as_of=date(2024, 12, 31))
    found = event_costs(connection, "a", latest, tables)
    return found and latest.with_columns(cost=found.costs)


def test_each_patient_gets_the_cost_of_their_own_stays_without_births_or_other_care():
    costs = dict(priced(1500).group_by("is_ill").agg(pl.col("cost").mean()).rows())
    assert costs == approx({True: 30_000, False: 5000}, rel=0.1)


def test_few_patients_get_the_mean_bill_and_fewer_get_none():
    patients = priced(50)
    assert patients["cost"].to_numpy() == approx(5000 + 10_000 * patients["is_ill"].mean())
    assert priced(10) is None


def test_the_mean_bill_is_as_uncertain_as_its_standard_error():
    costs = np.random.default_rng(0).lognormal(9, 1, 400)
    found = mean_bill(pl.DataFrame({"cost": costs, "is_recent": True}), patients=1)
    assert found.costs * [1, found.error] == approx([costs.mean(), stats.sem(costs)])
