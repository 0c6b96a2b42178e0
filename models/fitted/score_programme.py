def model(dbt, session):
    from wardhouse.pipeline.steps.programme import score_programme

    return score_programme(
        settings=dbt.ref("input_settings"),
        patients=dbt.ref("score_programme_patients"),
        scores=dbt.ref("int_risk_scores"),
        fitted=dbt.ref("fit_risk"),
        effects=dbt.ref("programme_effects"),
    )
