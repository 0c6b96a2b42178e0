unit_tests:
  - name: what_the_patient_came_with_is_no_complication
    description: In a merged stay, the first flag that a code has decides.
    model: int_stay_diagnoses
    given:
      - input: ref('input_settings')
        rows:
          - {analyses_costs: true}
      - input: ref('input_cost_lists')
        rows: []
      - input: ref('complication_codes')
        rows:
          - {system: icd10, code: A41}
      - input: ref('int_diagnosis_codes')
        rows:
          - {system: icd10, code: A419}
          - {system: icd10, code: S720}
      - input: ref('int_diagnoses')
        format: csv
        rows: |
          encounter_id,setting,system,code,rank,visit_start,present_on_admission
          came,inpatient,icd10,S720,1,2020-01-01,true
          came,inpatient,icd10,A419,2,2020-01-01,true
          came,inpatient,icd10,A419,,2020-01-01,
          moved,inpatient,icd10,S720,1,2020-01-01,true
          moved,inpatient,icd10,A419,2,2020-01-01,false
          moved,inpatient,icd10,A419,2,2020-01-05,true
          unranked,inpatient,icd10,S720,,2020-01-01,false
          unranked,inpatient,icd10,A419,,2020-01-01,true
    expect:
      format: csv
      rows: |
        visit_id,code,is_main,is_complication,arose_in_stay
        came,S720,true,false,false
        came,A419,false,false,false
        moved,S720,true,false,false
        moved,A419,false,true,true
        unranked,S720,false,false,true
        unranked,A419,true,false,false
