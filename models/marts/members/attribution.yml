models:
  - name: attribution
    description: >-
      One row per member and year, with the clinician who had most of their outpatient visits in the
      twelve months up to the year's last day in the data. Of equals it is the one seen last. A
      member who saw none has no row.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [patient_id, year]}
    columns:
      - name: patient_id
        data_type: string
        description: The member.
      - name: year
        data_type: integer
        description: A calendar year in which they were covered.
      - name: provider_id
        data_type: string
        description: The clinician.
      - name: visits
        data_type: integer
        description: Their visits to that clinician.
      - name: visit_share
        data_type: double
        description: Those as a share of their outpatient visits that name a clinician.
      - name: last_visit_date
        data_type: date
        description: The day of the last.

unit_tests:
  - name: a_member_belongs_to_the_clinician_seen_most_then_last
    model: attribution
    given:
      - input: ref('int_period')
        format: csv
        rows: |
          as_of
          2024-06-30
      - input: ref('int_patient_year_spine')
        format: csv
        rows: |
          patient_id,year,as_of,covered_days
          most,2023,2023-12-31,365
          most,2024,2024-12-31,182
          tied,2023,2023-12-31,365
          admitted,2023,2023-12-31,365
          uncovered,2023,2023-12-31,0
      - input: ref('int_encounters')
        format: csv
        rows: |
          patient_id,start_date,setting,provider_id
          most,2022-12-31,outpatient,b
          most,2023-01-01,outpatient,a
          most,2023-03-01,outpatient,a
          most,2023-06-30,outpatient,a
          most,2023-07-01,outpatient,b
          most,2023-08-01,outpatient,
          tied,2023-01-01,outpatient,a
          tied,2023-02-01,outpatient,b
          admitted,2023-02-01,inpatient,a
          admitted,2023-03-01,emergency,a
          uncovered,2023-03-01,outpatient,a
    expect:
      format: csv
      rows: |
        patient_id,year,provider_id,visits,visit_share
        most,2023,a,3,0.75
        most,2024,b,1,1
        tied,2023,b,1,0.5
