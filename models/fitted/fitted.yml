models:
  - name: fitted_tasks
    description: One row per task that is on or has a model to keep, with what all tasks share.

  - name: run_model_checks
    description: One row per model check of any task, with its verdict.

  - name: score_programme_patients
    description: One row per patient scored for the programme's outcome, with what is at stake.

  - name: score_programme
    description: One row if the settings have a programme, with its nested sensitivity.
