def model(dbt, session):
    from wardhouse.pipeline.steps.checking import expectation_results

    # Every fit waits for the gate, and so for these.
    dbt.ref("load_libraries")
    dbt.ref("int_id_matches")
    dbt.ref("load_history")
    # To check a model of your own, list it here and add its suite to expectations/.
    return expectation_results(
        session,
        dbt.ref("input_settings"),
        rejected_rows=dbt.ref("rejected_rows"),
        reconciliation=dbt.ref("reconciliation"),
        patients=dbt.ref("patients"),
        encounters=dbt.ref("encounters"),
        encounter_costs=dbt.ref("encounter_costs"),
        patient_years=dbt.ref("patient_years"),
        patient_year_costs=dbt.ref("patient_year_costs"),
        patient_year_measurements=dbt.ref("patient_year_measurements"),
        patient_features=dbt.ref("patient_features"),
        patient_code_features=dbt.ref("patient_code_features"),
    )
