models:
  - name: care_gaps
    description: >-
      One row per care gap and eligible patient who is alive and covered at as_of. A gap that
      quality.measures lists as skipped has no rows.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [measure, patient_id]}}
    columns:
      - name: measure
        data_type: string
        description: Its name under care_gaps in the settings.
      - name: description
        data_type: string
        description: What is due.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: as_of
        data_type: date
        description: The day that it is judged on.
      - name: last_done_date
        data_type: date
        description: When it was last done, up to as_of; null if never.
      - name: due_date
        data_type: date
        description: When it is, or was, due again; null if never done.
      - name: is_open
        data_type: boolean
        description: >-
          True when it was not done in the interval up to as_of. Null for a patient who was out of
          cover or of the data for over an eighth of that interval.
