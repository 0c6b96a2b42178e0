def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import fit

    return fit(
        "patient_cost",
        session,
        checks=dbt.ref("expectation_results"),
        settings=dbt.ref("input_settings"),
        examples=dbt.ref("patient_cost_examples"),
        levels=dbt.ref("patient_cost_levels"),
        wide=dbt.ref("patient_features"),
        long=dbt.ref("patient_code_features"),
        dimensions=dbt.ref("member_dimensions"),
    )
