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

unit_tests:
  - name: cover_merges_within_a_plan
    model: coverage
    given:
      - input: ref('int_period')
        format: csv
        rows: |
          has_coverage
          true
      - input: ref('int_cover_spans')
        format: csv
        rows: |
          patient_id,start_date,end_date
          p,2024-01-01,2024-03-31
          p,2024-06-01,2024-12-31
      - input: ref('stg_coverage')
        format: csv
        rows: |
          patient_id,start_date,end_date,plan,status
          p,2024-01-01,2024-01-31,gold,kept
          p,2024-02-01,2024-02-29,GOLD,kept
          p,2024-02-15,2024-03-31,tin,kept
          p,2024-06-01,,gold,kept
          p,2024-07-01,,lead,rejected
    expect:
      format: csv
      rows: |
        start_date,end_date,plan
        2024-01-01,2024-02-29,gold
        2024-02-15,2024-03-31,tin
        2024-06-01,2024-12-31,gold
