unit_tests:
  - name: the_dot_restores_zeros_and_tells_the_system
    model: stg_diagnoses
    given:
      - input: ref('input_diagnoses')
        format: csv
        rows: |
          patient_id,date,code,system,source_file,source_line
          p,2020-01-01,38.9,icd9,stated.csv,1
          p,2020-01-01,389,icd9,stated.csv,2
          p,2020-01-01,8.45,icd9,stated.csv,3
          p,2020-01-01,42,icd9,stated.csv,4
          p,2020-01-01,4019.0,icd9,stated.csv,5
          p,2020-01-01,38.9,local,stated.csv,6
          p,2020-01-01,16.20,,mixed.csv,7
          p,2020-01-01,42,,mixed.csv,8
          p,2020-01-01,E87.1,,mixed.csv,9
          p,2020-01-01,E871.0,,mixed.csv,10
          p,2020-01-01,V58.61,,mixed.csv,11
          p,2020-01-01,V42.7,,mixed.csv,12
          p,2020-01-01,QA0.0101,,mixed.csv,13
          p,2020-01-01,QA08,,mixed.csv,14
          p,2020-01-01,42,,groups.csv,15
      - input: ref('stg_visits')
        rows: []
      - input: ref('stg_patient_keys')
        rows:
          - {source_patient_id: p, patient_id: p, birth_date: 1980-01-01}
      - input: ref('spellings')
        rows: []
    expect:
      format: csv
      rows: |
        source_line,system,code
        1,icd9,0389
        2,icd9,389
        3,icd9,00845
        4,icd9,042
        5,icd9,4019
        6,local,38.9
        7,icd9,01620
        8,icd9,042
        9,icd10,E871
        10,icd9,E8710
        11,icd9,V5861
        12,unknown,V42.7
        13,icd10,QA00101
        14,icd10,QA08
        15,unknown,42

  - name: one_is_exempt_among_letters_and_true_among_digits
    model: stg_diagnoses
    given:
      - input: ref('input_diagnoses')
        format: csv
        rows: |
          patient_id,date,code,present_on_admission,source_file,source_line
          p,2020-01-01,A41,Y,claims.csv,1
          p,2020-01-01,A41,n,claims.csv,2
          p,2020-01-01,A41,U,claims.csv,3
          p,2020-01-01,A41,W,claims.csv,4
          p,2020-01-01,A41,1,claims.csv,5
          p,2020-01-01,A41,1,digits.csv,6
          p,2020-01-01,A41,0,digits.csv,7
          p,2020-01-01,A41,,digits.csv,8
      - input: ref('stg_visits')
        rows: []
      - input: ref('stg_patient_keys')
        rows: []
      - input: ref('spellings')
        rows: []
    expect:
      format: csv
      rows: |
        source_line,present_on_admission
        1,true
        2,false
        3,
        4,true
        5,
        6,true
        7,false
        8,

  - name: an_icd9_procedure_has_two_digits_before_its_dot
    model: stg_surgeries
    given:
      - input: ref('input_surgeries')
        format: csv
        rows: |
          patient_id,date,code,system,source_line
          p,2020-01-01,0.66,icd9,1
          p,2020-01-01,66.0,icd9,2
          p,2020-01-01,3.09,ICD9Proc,3
          p,2020-01-01,1.24,,4
          p,2020-01-01,8151.0,icd9,5
          p,2020-01-01,5-820.00,,6
      - input: ref('stg_visits')
        rows: []
      - input: ref('stg_patient_keys')
        rows: []
      - input: ref('spellings')
        rows: []
    expect:
      format: csv
      rows: |
        source_line,system,code
        1,icd9,0066
        2,icd9,660
        3,icd9,0309
        4,icd9,0124
        5,icd9,8151
        6,unknown,5-820.00
