def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import fit

    return fit(
        "programme_effects",
        session,
        checks=dbt.ref("expectation_results"),
        settings=dbt.ref("input_settings"),
        starts=dbt.ref("int_programme_starts"),
        cohort=dbt.ref("int_programme_cohort"),
        follow_up=dbt.ref("programme_follow_up"),
        wide=dbt.ref("patient_features"),
        long=dbt.ref("patient_code_features"),
    )
