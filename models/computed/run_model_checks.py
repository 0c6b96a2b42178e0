def model(dbt, session):
    from wardhouse.pipeline.steps.model_checks import run_model_checks

    return run_model_checks(
        fitted=dbt.ref("fit_risk"),
        stay_costs=dbt.ref("stay_costs"),
        encounters=dbt.ref("encounters"),
    )
