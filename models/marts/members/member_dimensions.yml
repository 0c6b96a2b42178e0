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

unit_tests:
  - name: a_month_takes_the_value_of_most_of_its_days
    model: member_dimensions
    given:
      - input: ref('int_period')
        format: csv
        rows: |
          data_start,as_of
          2024-01-01,2024-04-20
      - input: ref('int_months')
        format: csv
        rows: |
          month_start,first_day,last_day
          2024-01-01,2024-01-01,2024-01-31
          2024-02-01,2024-02-01,2024-02-29
          2024-03-01,2024-03-01,2024-03-31
          2024-04-01,2024-04-01,2024-04-20
      - input: ref('coverage')
        format: csv
        rows: |
          patient_id,start_date,end_date,payer,plan
          switches,2020-01-01,2024-02-14,acme,gold
          switches,2024-02-15,2024-04-20,acme,tin
          leaves,2019-01-01,2019-12-31,acme,old
          leaves,2024-01-20,2024-02-02,acme,gold
          both,2020-01-01,2024-04-20,acme,tin
          both,2024-02-01,2024-03-10,zenith,gold
      - input: ref('int_dimension_spans')
        format: csv
        rows: |
          patient_id,dimension,value,start_date,end_date
          blank,region,north,2024-01-01,2024-01-31
          blank,region,,2024-02-01,2024-02-29
          blank,region,north,2024-04-01,2024-04-20
    expect:
      format: csv
      rows: |
        patient_id,dimension,value,start_date,end_date
        switches,payer,acme,2024-01-01,2024-04-30
        switches,plan,gold,2024-01-01,2024-01-31
        switches,plan,tin,2024-02-01,2024-04-30
        leaves,payer,acme,2024-01-01,2024-04-30
        leaves,plan,gold,2024-01-01,2024-04-30
        both,payer,acme,2024-01-01,2024-01-31
        both,payer,zenith,2024-02-01,2024-02-29
        both,payer,acme,2024-03-01,2024-04-30
        both,plan,tin,2024-01-01,2024-01-31
        both,plan,gold,2024-02-01,2024-02-29
        both,plan,tin,2024-03-01,2024-04-30
        blank,region,north,2024-01-01,2024-01-31
        blank,region,north,2024-04-01,2024-04-30
