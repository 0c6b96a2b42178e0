def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import fit

    return fit(
        "prescribing",
        session,
        checks=dbt.ref("expectation_results"),
        settings=dbt.ref("input_settings"),
        rows=dbt.ref("prescribing_visits"),
        diagnoses=dbt.ref("prescribing_diagnoses"),
        history=dbt.ref("prescribing_history"),
        labels=dbt.ref("prescribing_labels"),
        habits=dbt.ref("prescribing_habits"),
    )
