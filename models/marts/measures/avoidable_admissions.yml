models:
  - name: avoidable_admissions
    description: >-
      One row per stay, with the AHRQ Prevention Quality Indicator (PQI) that it meets, if any.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id]}}
    columns:
      - name: visit_id
        data_type: string
        description: The stay, as in marts.encounters.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: start_date
        data_type: date
        description: Day of admission.
      - name: is_avoidable
        data_type: boolean
        description: >-
          Whether it meets any, which is the composite PQI 90. Null with no age or no full main
          diagnosis, and in a year that quality.measures lists as skipped.
      - name: pqi
        data_type: string
        description: >-
          The number of the indicator, such as 08. It is 16 only where the stay meets no other.
      - name: indicator
        data_type: string
        description: Its name.
      - name: is_diabetic_amputation
        data_type: boolean
        description: Whether it meets PQI 16, alone or with another.
