def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import score

    return score(
        "risk",
        session,
        fitted=dbt.ref("fit_risk"),
        settings=dbt.ref("input_settings"),
        examples=dbt.ref("int_risk_examples"),
        wide=dbt.ref("patient_features"),
        long=dbt.ref("patient_code_features"),
        phrases=dbt.ref("feature_phrases"),
    )
