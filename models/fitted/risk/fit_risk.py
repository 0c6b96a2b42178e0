def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import fit

    return fit(
        "risk",
        session,
        checks=dbt.ref("expectation_results"),
        settings=dbt.ref("input_settings"),
        examples=dbt.ref("int_risk_examples"),
        wide=dbt.ref("patient_features"),
        long=dbt.ref("patient_code_features"),
        encounters=dbt.ref("encounters"),
        dimensions=dbt.ref("member_dimensions"),
    )
