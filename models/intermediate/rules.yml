unit_tests:
  - name: stays_and_emergency_claims_merge
    model: int_visit_encounters
    given:
      - input: ref('stg_visits')
        format: csv
        rows: |
          visit_id,patient_id,setting,start_date,end_date,discharge_status,facility_id,status,known_date
          n1,nested,inpatient,2020-01-10,2020-01-12,,,kept,2020-01-12
          n2,nested,inpatient,2020-01-03,2020-01-04,,,kept,2020-01-04
          n3,nested,inpatient,2020-01-01,2020-01-20,,,kept,2020-01-20
          t1,transfer,inpatient,2020-01-01,2020-01-05,,,kept,2020-01-05
          t2,transfer,inpatient,2020-01-05,2020-01-09,,,kept,2020-01-09
          h1,home,inpatient,2020-01-01,2020-01-05,home,,kept,2020-01-05
          h2,home,inpatient,2020-01-05,2020-01-09,,,kept,2020-01-09
          e1,claims,emergency,2020-01-01,2020-01-01,,A,kept,2020-01-01
          e2,claims,emergency,2020-01-01,2020-01-01,,,kept,2020-01-01
          s1,sites,emergency,2020-01-01,2020-01-01,,A,kept,2020-01-01
          s2,sites,emergency,2020-01-01,2020-01-01,,B,kept,2020-01-01
          o1,open,inpatient,2020-12-20,,,,kept,2021-01-19
          o2,open,inpatient,2020-12-22,2020-12-22,,,kept,2020-12-22
          d1,doctor,inpatient,2020-01-01,2020-01-05,home,,kept,2020-01-05
          d2,doctor,inpatient,2020-01-05,2020-01-05,,,kept,2020-01-05
    expect:
      format: csv
      rows: |
        visit_id,encounter_id
        n1,n3
        n2,n3
        n3,n3
        t1,t1
        t2,t1
        h1,h1
        h2,h2
        e1,e1
        e2,e1
        s1,s1
        s2,s2
        o1,o1
        o2,o1
        d1,d1
        d2,d1

  - name: cover_is_merged_and_cut
    model: int_stated_cover
    given:
      - input: ref('stg_coverage')
        format: csv
        rows: |
          patient_id,start_date,end_date,status
          gap,2021-01-01,2021-01-10,kept
          gap,2021-01-20,2021-01-31,kept
          two_plans,2021-01-01,2021-12-31,kept
          two_plans,2020-06-01,2022-12-31,kept
          open,2021-01-01,,kept
          died,2021-01-01,,kept
      - input: ref('int_patients')
        format: csv
        rows: |
          patient_id,birth_date,death_date
          gap,1980-01-01,
          two_plans,1980-01-01,
          open,1980-01-01,
          died,1980-01-01,2021-06-15
    expect:
      format: csv
      rows: |
        patient_id,start_date,end_date
        gap,2021-01-01,2021-01-10
        gap,2021-01-20,2021-01-31
        two_plans,2020-06-01,2022-12-31
        open,2021-01-01,9999-12-31
        died,2021-01-01,2021-06-15

  - name: without_a_coverage_table_everyone_is_covered
    model: int_cover_spans
    given:
      - input: ref('int_stated_cover')
        rows: []
      - input: ref('int_patients')
        rows:
          - {patient_id: adult, birth_date: 1980-01-01}
          - {patient_id: baby, birth_date: 2021-03-01}
      - input: ref('int_period')
        rows:
          - {data_start: 2020-01-01, as_of: 2022-12-31, has_coverage: false}
    expect:
      rows:
        - {patient_id: adult, start_date: 2020-01-01, end_date: 2022-12-31}
        - {patient_id: baby, start_date: 2021-03-01, end_date: 2022-12-31}

  - name: empty_years_are_not_trained_on
    description: The data starts in 2020, and 2022 is missing.
    model: int_cut_offs
    given:
      - input: ref('int_period')
        rows:
          - {data_start: 2020-01-01, as_of: 2024-12-31, has_shifted_dates: false}
      - input: ref('input_settings')
        rows:
          - {training_years: 20}
      - input: ref('input_outcomes')
        rows:
          - {outcome: admission, horizon_months: 12, is_at_discharge: false}
          - {outcome: diabetes, horizon_months: 60, is_at_discharge: false}
      - input: ref('int_visit_months')
        rows:
          - {month_start: 2005-06-01, is_active: false}
          - {month_start: 2020-06-01, is_active: true}
          - {month_start: 2021-06-01, is_active: true}
          - {month_start: 2023-06-01, is_active: true}
          - {month_start: 2024-06-01, is_active: true}
    expect:
      rows:
        - {outcome: admission, years_back: 0}
        - {outcome: admission, years_back: 1}
        - {outcome: admission, years_back: 4}
        - {outcome: diabetes, years_back: 0}
        - {outcome: null, years_back: 0}
        - {outcome: null, years_back: 1}
        - {outcome: null, years_back: 4}

  - name: a_stay_is_described_by_any_claim_of_its_first_day
    model: int_encounters
    given:
      - input: ref('stg_visits')
        format: csv
        rows: |
          visit_id,setting,start_date,end_date,known_date,facility_id,specialty,status
          c1,inpatient,2020-01-01,2020-01-01,2020-01-01,,,kept
          c2,inpatient,2020-01-01,2020-01-05,2020-01-05,H1,,kept
          c3,inpatient,2020-01-05,2020-01-09,2020-01-09,H2,surgery,kept
      - input: ref('int_visit_encounters')
        rows:
          - {visit_id: c1, encounter_id: c1, encounter_start: 2020-01-01}
          - {visit_id: c2, encounter_id: c1, encounter_start: 2020-01-01}
          - {visit_id: c3, encounter_id: c1, encounter_start: 2020-01-01}
      - input: ref('int_period')
        rows:
          - {as_of: 2020-12-31}
    expect:
      rows:
        - {visit_id: c1, facility_id: H1, specialty: null, length_of_stay: 8}
