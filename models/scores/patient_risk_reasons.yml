models:
  - name: patient_risk_reasons
    description: One row per reason in patient_risk.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [outcome, patient_id, rank]}}
    columns:
      - name: outcome
        data_type: string
        description: What is predicted.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: rank
        data_type: bigint
        description: 1 for the strongest reason.
      - name: reason
        data_type: string
        description: The reason in words.
      - name: family
        data_type: string
        description: >-
          summary (a column of patient_features), a family of patient_code_features, or birth.
      - name: name
        data_type: string
        description: The feature.
      - name: value
        data_type: double
        description: The patient's value of it.
      - name: contribution
        data_type: double
        description: How far it and the features on its topic raise the log-odds.
