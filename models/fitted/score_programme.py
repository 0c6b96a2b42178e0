def model(dbt, session):
    from wardhouse.pipeline.steps.programme import score_programme

    return score_programme(
        session,
        settings=dbt.ref("input_settings"),
        scores=dbt.ref("int_risk_scores"),
        fitted=dbt.ref("fit_risk"),
        encounters=dbt.ref("encounters"),
        period=dbt.ref("data_period"),
    )
