models:
  - name: readmissions
    description: One row per stay, with CMS's 30-day unplanned readmission.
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
      - name: end_date
        data_type: date
        description: Day of discharge.
      - name: is_index
        data_type: boolean
        description: Whether the stay is in the denominator.
      - name: exclusion
        data_type: string
        description: The first reason that it is no index stay.
      - name: is_planned
        data_type: boolean
        description: >-
          Whether this stay was planned, by CMS's algorithm or else its admission type. Null where
          neither tells.
      - name: is_readmitted
        data_type: boolean
        description: >-
          Whether the next acute stay was unplanned and began 0 to 30 days after discharge. Null
          unless it is an index stay, and in a year that quality.measures lists as skipped.
      - name: readmission_visit_id
        data_type: string
        description: That unplanned stay.
      - name: days_to_readmission
        data_type: integer
        description: Days from discharge to its start.
