def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import score

    return score(
        "patient_cost",
        session,
        fitted=dbt.ref("fit_patient_cost"),
        settings=dbt.ref("input_settings"),
        examples=dbt.ref("patient_cost_examples"),
        wide=dbt.ref("patient_features"),
        long=dbt.ref("patient_code_features"),
        phrases=dbt.ref("feature_phrases"),
    )
