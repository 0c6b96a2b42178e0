"""Members whose true mean cost is known, as the tables that the cost models read."""

from datetime import date
from hashlib import md5

import duckdb
import numpy as np
import polars as pl

from wardhouse.project import project_dir

LAST_YEAR = 2024
CONDITION = "icd10:N18"


def simulate(people, rise=0.0, years=3, seed=0):
    """A row for each member at each year's end, with `truth`, the mean of the next year's cost.

    Kidney disease quadruples costs. Half of the young leave part-way through any year.
    """
    random = np.random.default_rng(seed)
    age, is_female = random.integers(0, 90, people), random.integers(0, 2, people)
    is_ill = random.random(people) < age / 400
    usual = 600 * np.exp(age / 45) * 4**is_ill
    leaves = np.where(age < 40, 0.5, 0.0)

    def costs(year):
        price = (1 + rise) ** (year - LAST_YEAR)
        return price * usual * random.gamma(1.5, 1 / 1.5, people) * (random.random(people) < 0.8)

    def rows(year):
        stayed = np.where(random.random(people) < leaves, random.random(people), 1)
        return pl.DataFrame(
            {
                "patient_id": [f"{seed}-{n}" for n in range(people)],
                "person_key": [md5(f"{seed}-{n}".encode()).hexdigest() for n in range(people)],
                "age": age,
                "is_female": is_female,
                "is_ill": is_ill,
                "prior_cost": costs(year),
                "outcome": costs(year + 1) * stayed,
                "truth": (1 + rise) ** (year + 1 - LAST_YEAR) * usual * 0.8 * (1 - leaves / 2),
            }
        ).with_columns(as_of=date(year, 12, 31), ends=date(year + 1, 12, 31))

    is_scored = pl.col("as_of").dt.year() == LAST_YEAR
    return pl.concat(map(rows, range(LAST_YEAR - years + 1, LAST_YEAR + 1))).with_columns(
        year_end="as_of",
        sex=pl.when(is_female=1).then(pl.lit("female")).otherwise(pl.lit("male")),
        is_known=True,
        is_scored=is_scored,
        covered_share=1.0,
        label=pl.when(~is_scored).then("outcome"),
    )


def tables_of(members):
    """A connection, and its relations by the names that the dbt models pass them under."""
    connection = duckdb.connect()
    connection.register("members", members)
    queries = {
        "examples": "select * exclude (is_female, is_ill, outcome, truth) from members",
        "wide": """
            select patient_id, as_of, age, is_female, 1 as active_months_12m, prior_cost as cost_12m
            from members
        """,
        "long": f"""
            select patient_id, as_of, 'diagnosis' as family, '{CONDITION}' as name, 1.0 as value
            from members where is_ill
        """,
        "levels": """
            select year_end, avg(prior_cost) as cost_level,
                stddev(prior_cost) / avg(prior_cost) / sqrt(count(*)) as relative_error
            from members group by year_end
        """,
        "phrases": f"from '{project_dir() / 'seeds' / 'feature_phrases.csv'}'",
    }
    for name, query in queries.items():
        connection.execute(f"create table {name} as {query}")
    return connection, {name: connection.table(name) for name in queries}
