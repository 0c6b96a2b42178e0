models:
  - name: hcc_recapture
    description: >-
      One row per patient and chronic HCC that was coded last year and not yet this year, for those
      still alive and covered. Each is a question for a clinician, and no diagnosis.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id, hcc]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient, in marts.patients.
      - name: year
        data_type: integer
        description: This year, which is that of as_of.
      - name: hcc
        data_type: integer
        description: The category, after last year's hierarchies.
      - name: description
        data_type: string
        description: Its name.
      - name: code
        data_type: string
        description: Last year's latest diagnosis in it.
      - name: last_date
        data_type: date
        description: That diagnosis's date.
      - name: coefficient
        data_type: double
        description: The category's coefficient in the patient's community segment.
      - name: milder_hcc
        data_type: integer
        description: A milder category of the same disease that is coded this year, if any.
