models:
  - name: patient_hcc_factors
    description: >-
      One row per part of a score in scores.patient_hcc. A patient's parts add up to the score.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id, year, factor]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient, in marts.patients.
      - name: year
        data_type: integer
        description: The year of the diagnoses. CMS pays by it in the next.
      - name: factor
        data_type: string
        description: CMS's name for the variable, such as F70_74, HCC37 or DIABETES_HF_V28.
      - name: kind
        data_type: string
        description: demographic, condition, interaction or count.
      - name: description
        data_type: string
        description: The variable in words.
      - name: coefficient
        data_type: double
        description: What it adds to the score.
      - name: hcc
        data_type: integer
        description: A condition's category. Null for the other kinds.
      - name: code
        data_type: string
        description: The latest diagnosis that shows the condition.
      - name: last_date
        data_type: date
        description: That diagnosis's date.
