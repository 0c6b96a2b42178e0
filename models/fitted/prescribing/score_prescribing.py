def model(dbt, session):
    from wardhouse.pipeline.steps.tasks import score

    return score(
        "prescribing",
        session,
        fitted=dbt.ref("fit_prescribing"),
        settings=dbt.ref("input_settings"),
        rows=dbt.ref("prescribing_visits"),
        diagnoses=dbt.ref("prescribing_diagnoses"),
        history=dbt.ref("prescribing_history"),
        habits=dbt.ref("prescribing_habits"),
    )
