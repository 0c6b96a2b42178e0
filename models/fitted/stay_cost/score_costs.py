def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import score

    return score(
        "stay_cost",
        session,
        fitted=dbt.ref("fit_costs"),
        settings=dbt.ref("input_settings"),
        stays=dbt.ref("stays"),
        factors=dbt.ref("stay_factors"),
    )
