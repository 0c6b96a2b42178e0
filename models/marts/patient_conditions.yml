models:
  - name: patient_conditions
    description: >-
      One row per patient and condition of CMS's Chronic Conditions Data Warehouse (CCW) whose rule
      the patient has ever met. quality.measures says which years it rests on.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id, condition]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient, in marts.patients.
      - name: condition
        data_type: string
        description: The condition, such as diabetes or chronic_kidney_disease.
      - name: description
        data_type: string
        description: CMS's name for it.
      - name: category
        data_type: string
        description: Its group, such as Cardiovascular Disease.
      - name: first_date
        data_type: date
        description: The first encounter that counts towards it.
      - name: confirmed_date
        data_type: date
        description: The day that the rule was first met, such as that of a second visit.
      - name: last_date
        data_type: date
        description: The last encounter that counts towards it.
      - name: is_current
        data_type: boolean
        description: >-
          Whether the rule is met within its reference period up to as_of, which is two years for
          most. Count these for prevalence. Null where dates are shifted.

unit_tests:
  - name: a_condition_needs_the_claims_that_ccw_asks_for
    description: Each patient's name says what was coded. Those not expected meet no rule.
    model: patient_conditions
    given:
      - {input: "source('codes', 'ccw_codes')", format: sql, rows: select * from codes.ccw_codes}
      - input: source('codes', 'ccw_conditions')
        format: sql
        rows: select * from codes.ccw_conditions
      - input: ref('int_period')
        rows:
          - {as_of: 2024-12-31, has_shifted_dates: false}
      - input: ref('int_coded_years')
        rows: [{year: 2020, code_fault: short}, {year: 2021}, {year: 2022}, {year: 2023}, {year: 2024}]
      - input: ref('int_encounters')
        rows:
          - {visit_id: stay, setting: inpatient}
          - {visit_id: home, setting: other, service_category: home health}
          - {visit_id: er, setting: emergency}
      - input: ref('int_procedures')
        rows:
          - {patient_id: counselled, system: hcpcs, code: "99406", booked_date: 2024-02-01}
      - input: ref('int_diagnoses')
        format: csv
        rows: |
          patient_id,encounter_id,booked_date,system,code
          once,,2024-01-05,icd10,E119
          twice_in_a_day,a,2024-01-05,icd10,E119
          twice_in_a_day,b,2024-01-05,icd10,E1165
          twice,,2023-01-01,icd10,E119
          twice,,2024-12-31,icd10,E1165
          two_years_apart,,2022-03-01,icd10,E119
          two_years_apart,,2024-03-01,icd10,E119
          lapsed,,2022-01-01,icd10,E119
          lapsed,,2022-12-31,icd10,E119
          lapsed,,2024-06-01,icd10,E119
          admitted,stay,2024-01-05,icd10,E119
          at_home,home,2024-01-05,icd10,E119
          cancer_at_home,home,2024-01-05,icd10,C61
          bad_year,stay,2020-01-05,icd10,E119
          infarct_in_office,,2024-01-05,icd10,I214
          infarct_in_office,,2024-02-05,icd10,I214
          old_infarct,stay,2023-12-31,icd10,I214
          stroke,er,2024-01-05,icd10,I639
          head_injury,er,2024-01-05,icd10,I609
          head_injury,er,2024-01-05,icd10,S06340A
          hiv_screened,stay,2024-01-05,icd10,R75
          hiv_screened,,2024-02-05,icd10,R75
          hiv_confirmed,,2024-01-05,icd10,R75
          hiv_confirmed,,2024-02-05,icd10,Z21
          sickle_twice,stay,2024-01-05,icd10,D571
          sickle_twice,,2024-02-05,icd10,D571
          later_code,stay,2024-01-05,icd10,G20A1
    expect:
      format: csv
      rows: |
        patient_id,condition,first_date,confirmed_date,last_date,is_current
        twice,diabetes,2023-01-01,2024-12-31,2024-12-31,true
        lapsed,diabetes,2022-01-01,2022-12-31,2024-06-01,false
        admitted,diabetes,2024-01-05,2024-01-05,2024-01-05,true
        at_home,diabetes,2024-01-05,2024-01-05,2024-01-05,true
        old_infarct,acute_myocardial_infarction,2023-12-31,2023-12-31,2023-12-31,false
        stroke,stroke_transient_ischemic_attack,2024-01-05,2024-01-05,2024-01-05,true
        hiv_confirmed,hiv_aids,2024-01-05,2024-02-05,2024-02-05,true
        sickle_twice,anemia,2024-01-05,2024-01-05,2024-02-05,true
        later_code,parkinsons_disease_and_secondary_parkinsonism,2024-01-05,2024-01-05,2024-01-05,true
        counselled,tobacco_use,2024-02-01,2024-02-01,2024-02-01,true
