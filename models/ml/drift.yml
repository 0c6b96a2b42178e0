models:
  - name: drift
    description: >-
      One row per task and thing watched for drift: each year's outcome rate against earlier years',
      and each feature that the model leans on, in the scored patients against training rows with as
      much history behind them.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [task, family, name]}}
    columns:
      - name: task
        data_type: string
        description: The task; for a risk model, its outcome.
      - name: family
        data_type: string
        description: >-
          outcome_rate, summary (a column of patient_features) or a family of patient_code_features.
      - name: name
        data_type: string
        description: The feature, or for an outcome rate the year's cut-off.
      - name: before
        data_type: double
        description: >-
          The earlier mean. For a count or a sum, no record is 0; for anything else, such as a
          measurement, it is the mean of those recorded.
      - name: now
        data_type: double
        description: The later mean.
      - name: stability_index
        data_type: double
        description: The population stability index; null for an outcome rate.
      - name: is_drift
        data_type: boolean
        description: Whether the change is both large and beyond chance.
      - name: recorded_before
        data_type: double
        description: The earlier share of rows that had the feature; null for an outcome rate.
      - name: recorded_now
        data_type: double
        description: The later share.
