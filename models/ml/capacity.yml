models:
  - name: capacity
    description: >-
      One row per task and share of patients contacted, highest risk first, on unseen data.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [task, top_share]}}
    columns:
      - name: task
        data_type: string
        description: The task; for a risk model, its outcome.
      - name: model
        data_type: string
        description: The learner.
      - name: split
        data_type: string
        description: test or external.
      - name: top_share
        data_type: double
        description: The share of patients contacted.
      - name: precision
        data_type: double
        description: Share of those contacted who had the outcome.
      - name: caught_share
        data_type: double
        description: Share of all outcomes that were among them.
      - name: patients
        data_type: bigint
        description: Patients contacted.
      - name: events_caught
        data_type: bigint
        description: Those of them who had the outcome.
      - name: non_birth_precision
        data_type: double
        description: >-
          As precision, for a worklist of this size: ranked by probability_non_birth, and counting
          no stay for childbirth.
      - name: non_birth_caught_share
        data_type: double
        description: As caught_share, for that worklist.
      - name: non_birth_events_caught
        data_type: bigint
        description: As events_caught, for that worklist.
