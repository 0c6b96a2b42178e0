models:
  - name: member_dimensions
    description: >-
      One row per patient, dimension and run of whole months with one value. Runs never overlap, so
      join on patient_id, one dimension, and a date between start_date and end_date.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [patient_id, dimension, start_date]}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: dimension
        data_type: string
        description: payer, plan, or a column named under `dimensions`.
      - name: value
        data_type: string
        description: >-
          The value that holds for most of each month's days; of equals, the one that began last.
          Months without cover keep the value before them. A month with no value has no row.
      - name: start_date
        data_type: date
        description: The first day of the run's first month.
      - name: end_date
        data_type: date
        description: The last day of its last month.
