def model(dbt, session):
    from wardhouse.pipeline.steps.prescribing import score_prescribing

    return score_prescribing(
        session,
        fitted=dbt.ref("fit_prescribing"),
        rows=dbt.ref("prescribing_visits"),
        diagnoses=dbt.ref("prescribing_diagnoses"),
        history=dbt.ref("prescribing_history"),
    )
