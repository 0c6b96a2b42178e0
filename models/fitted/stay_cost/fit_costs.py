def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import fit

    return fit(
        "stay_cost",
        session,
        checks=dbt.ref("expectation_results"),
        settings=dbt.ref("input_settings"),
        stays=dbt.ref("stays"),
        factors=dbt.ref("stay_factors"),
    )
