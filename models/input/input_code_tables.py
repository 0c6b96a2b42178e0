def model(dbt, session):
    from wardhouse.pipeline.steps.code_tables import load_code_tables

    return load_code_tables(session, dbt.ref("input_settings"))
