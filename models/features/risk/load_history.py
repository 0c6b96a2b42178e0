def model(dbt, session):
    from wardhouse.pipeline.steps.history import earlier_scores

    return earlier_scores(session, dbt.ref("stg_patients"), dbt.ref("int_period"))
