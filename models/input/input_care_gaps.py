def model(dbt, session):
    from wardhouse.pipeline.steps.settings import care_gaps_table

    return care_gaps_table(dbt.ref("input_settings"))
