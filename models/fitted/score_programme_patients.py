def model(dbt, session):
    from wardhouse.pipeline.steps.programme import rank_patients

    return rank_patients(
        session,
        settings=dbt.ref("input_settings"),
        scores=dbt.ref("int_risk_scores"),
        fitted=dbt.ref("fit_risk"),
        effects=dbt.ref("programme_effects"),
        examples=dbt.ref("int_risk_examples"),
        encounters=dbt.ref("encounters"),
        events=dbt.ref("int_outcome_events"),
        period=dbt.ref("data_period"),
        wide=dbt.ref("patient_features"),
        long=dbt.ref("patient_code_features"),
    )
