models:
  - name: patient_cost_examples
    description: >-
      One row per patient and anniversary of as_of at which they were alive and covered, with the
      cost of the 12 months after it where that is known.

  - name: patient_cost_levels
    description: >-
      One row per anniversary, with its members' cost in the 12 months before it over what is usual
      for their age, sex and cover.

unit_tests:
  - name: next_years_cost_counts_leavers_and_prescriptions
    description: >-
      a stays, b leaves in March, c leaves at the cut-off, and d costs nothing. A bill of the day of
      the cut-off is last year's.
    model: patient_cost_examples
    given:
      - input: ref('int_anniversaries')
        format: csv
        rows: |
          patient_id,as_of,years_back
          a,2023-12-31,1
          b,2023-12-31,1
          c,2023-12-31,1
          d,2023-12-31,1
          a,2024-12-31,0
      - input: ref('int_cut_offs')
        rows:
          - {outcome: null, years_back: 0}
          - {outcome: null, years_back: 1}
          - {outcome: admission, years_back: 1}
      - input: ref('patient_features')
        format: csv
        rows: |
          patient_id,as_of
          a,2023-12-31
          b,2023-12-31
          c,2023-12-31
          d,2023-12-31
          a,2024-12-31
      - input: ref('int_patients')
        rows: [{patient_id: a}, {patient_id: b}, {patient_id: c}, {patient_id: d}]
      - input: ref('int_cover_spans')
        format: csv
        rows: |
          patient_id,start_date,end_date
          a,2023-01-01,2024-12-31
          b,2023-01-01,2024-03-31
          c,2023-01-01,2023-12-31
          d,2023-01-01,2024-12-31
      - input: ref('int_charges')
        format: csv
        rows: |
          patient_id,booked_date,amount
          a,2023-12-31,1000
          a,2024-01-01,100
          a,2024-12-31,20
          b,2024-02-01,50
      - input: ref('int_prescriptions')
        rows:
          - {patient_id: a, booked_date: 2024-06-01, price: 3}
          - {patient_id: d, booked_date: 2024-06-01, price: null}
      - input: ref('int_period')
        rows:
          - {as_of: 2024-12-31, has_charges: true, has_coverage: true}
      - input: ref('input_settings')
        rows:
          - {predicts_patient_cost: true}
    expect:
      rows:
        - {patient_id: a, is_scored: false, label: 123}
        - {patient_id: b, is_scored: false, label: 50}
        - {patient_id: c, is_scored: false, label: null}
        - {patient_id: d, is_scored: false, label: 0}
        - {patient_id: a, is_scored: true, label: null}

  - name: the_level_of_cost_is_by_age_and_time_covered
    description: Prices treble, and the old are twice as many, each for half of the year.
    model: patient_cost_levels
    given:
      - input: ref('patient_cost_examples')
        format: csv
        rows: |
          year_end,age,covered_share,prior_cost,is_known
          2023-12-31,20,1,128,true
          2023-12-31,80,1,1024,true
          2024-12-31,20,1,384,true
          2024-12-31,80,0.5,1536,true
          2024-12-31,80,0.5,1536,true
      - input: ref('int_period')
        rows:
          - {has_coverage: true}
    expect:
      rows:
        - {year_end: 2023-12-31, cost_level: 0.5}
        - {year_end: 2024-12-31, cost_level: 1.5}

  - name: without_coverage_those_long_gone_do_not_lower_the_level
    model: patient_cost_levels
    given:
      - input: ref('patient_cost_examples')
        format: csv
        rows: |
          year_end,is_known,covered_share,prior_cost
          2023-12-31,true,1,100
          2024-12-31,true,1,0
          2024-12-31,true,1,100
      - input: ref('int_period')
        rows:
          - {has_coverage: false}
    expect:
      rows:
        - {year_end: 2023-12-31, cost_level: 1}
        - {year_end: 2024-12-31, cost_level: 1}
