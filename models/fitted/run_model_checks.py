def model(dbt, session):
    from wardhouse.pipeline.steps.model_checks import run_model_checks

    return run_model_checks(dbt.ref("fitted_tasks"))
