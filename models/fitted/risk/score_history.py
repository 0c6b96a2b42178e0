def model(dbt, session):
    from wardhouse.pipeline.steps.history import judge_scores

    dbt.ref("load_libraries")
    return judge_scores(dbt.ref("int_judged_scores"), dbt.ref("input_settings"))
