models:
  - name: coverage
    description: >-
      One row per unbroken span of a patient's cover by one payer and plan, cut at birth, death and
      as_of. Two plans may overlap, so count members in marts.member_months.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [patient_id, start_date], nullable: [payer, plan]}
    columns:
      - name: patient_id
        data_type: string
        description: The person covered.
      - name: start_date
        data_type: date
        description: First covered day.
      - name: end_date
        data_type: date
        description: Last covered day.
      - name: payer
        data_type: string
        description: Who insures the patient.
      - name: plan
        data_type: string
        description: The payer's product.
      - name: is_inferred
        data_type: boolean
        description: True when the input has no coverage table, and everyone is taken to be covered.
