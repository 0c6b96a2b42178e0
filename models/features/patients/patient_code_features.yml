models:
  - name: patient_code_features
    description: >-
      One row per patient, cut-off date and feature that takes its name from the data. It is the
      sparse half of patient_features; what was not recorded has no row.
    config:
      schema: marts
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id, as_of, family, name]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: as_of
        data_type: date
        description: The cut-off date.
      - name: family
        data_type: string
        description: >-
          What value means. Over the last 12 months: diagnosis and surgery (days with the code),
          diagnosis_days_since, diagnosis_chapter (distinct categories), drug and drug_group
          (prescriptions), specialty (visits), cost_category (money), attribute (rows) and
          attribute_number (median). Over 36 months: comorbidity (1), measurement (latest) and
          measurement_change (since the one before). Of a stay that ends on the day: stay_days, and
          (1) stay_diagnosis, stay_diagnosis_chapter, stay_admission_type and stay_discharge_status.
      - name: name
        data_type: string
        description: >-
          The code, drug, measurement or attribute. ICD diagnoses are grouped by three-character
          category.
      - name: value
        data_type: double
        description: The feature's value.
