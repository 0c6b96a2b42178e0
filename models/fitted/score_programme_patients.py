def model(dbt, session):
    from wardhouse.pipeline.steps.programme import rank_patients

    return rank_patients(
        session,
        settings=dbt.ref("input_settings"),
        scores=dbt.ref("int_risk_scores"),
        fitted=dbt.ref("fit_risk"),
        outcomes=dbt.ref("input_outcomes"),
        examples=dbt.ref("int_risk_examples"),
        encounters=dbt.ref("encounters"),
        hospital_visits=dbt.ref("int_hospital_visits"),
        period=dbt.ref("data_period"),
        wide=dbt.ref("patient_features"),
        long=dbt.ref("patient_code_features"),
    )
