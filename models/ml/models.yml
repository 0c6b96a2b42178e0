models:
  - name: models
    description: One row per stored model, kept while its task is off or skipped. --models reads it.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [task]}}
    columns:
      - name: task
        data_type: string
        description: The task; for a risk model, its outcome.
      - name: model
        data_type: string
        description: The learner.
      - name: first_as_of
        data_type: date
        description: The earliest cut-off that it learnt from.
      - name: last_as_of
        data_type: date
        description: The latest cut-off that it learnt from.
      - name: training_rows
        data_type: bigint
        description: Rows that it learnt from.
      - name: training_events
        data_type: bigint
        description: Those with the outcome.
      - name: threshold
        data_type: double
        description: >-
          Probabilities at or above this are flagged. Null when a capacity is set instead.
      - name: is_miss_limit_promised
        data_type: boolean
        description: >-
          Whether the limit on missed events can be relied on. Too few events, drift or a capacity
          make it false.
      - name: features
        data_type: string
        description: Its features in order, as JSON.
      - name: settings
        data_type: string
        description: The sections of the settings that it was trained with, as JSON.
      - name: versions
        data_type: string
        description: The versions of wardhouse and the libraries that trained it, as JSON.
      - name: artifact
        data_type: binary
        description: The model, as a zip of JSON, NumPy arrays and XGBoost's UBJ. It holds no code.
