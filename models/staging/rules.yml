unit_tests:
  - name: ids_are_text
    description: Patients 007 and 7 are two people.
    model: stg_patients
    given:
      - input: ref('input_patients')
        format: csv
        rows: |
          patient_id,birth_date,sex,source_file,source_line
          007,1980-01-01,F,patients.csv,2
          7,1980-01-01,F,patients.csv,3
          7,1980-01-01,Female,patients.csv,4
          8,01/02/03,F,patients.csv,5
      - input: ref('spellings')
        rows:
          - {field: sex, spelling: f, value: female}
          - {field: sex, spelling: female, value: female}
    expect:
      format: csv
      rows: |
        patient_id,status,reason
        007,kept,
        7,kept,
        7,duplicate,
        8,rejected,birth_date is unreadable

  - name: impossible_and_conflicting_visits_are_rejected
    description: Of two rows with one id, the later file's wins, and then the one that ends last.
    model: stg_visits
    given:
      - input: ref('input_visits')
        format: csv
        rows: |
          visit_id,patient_id,start_date,end_date,setting,source_file,source_line
          twice,p,2020-01-01,2020-01-03,inpatient,a.csv,2
          twice,p,2020-01-01,2020-01-05,inpatient,a.csv,3
          corrected,p,2020-02-01,2020-02-09,inpatient,a.csv,4
          corrected,p,2020-02-01,2020-02-02,inpatient,b.csv,5
          unborn,p,1979-12-31,,inpatient,a.csv,6
          dead,p,2022-01-01,,inpatient,a.csv,7
          backwards,p,2020-03-02,2020-03-01,inpatient,a.csv,8
      - input: ref('stg_patient_keys')
        rows:
          - {source_patient_id: p, patient_id: p, birth_date: 1980-01-01, death_date: 2021-06-01}
      - input: ref('spellings')
        rows:
          - {field: setting, spelling: inpatient, value: inpatient}
      - input: ref('service_categories')
        rows: []
    expect:
      format: csv
      rows: |
        source_line,status,reason
        2,rejected,conflict: another row has this visit_id
        3,kept,
        4,rejected,conflict: another row has this visit_id
        5,kept,
        6,rejected,before birth
        7,rejected,after death
        8,rejected,ends before it starts

  - name: only_a_charge_id_makes_a_repeated_line_a_duplicate
    description: It also shows an unknown visit, and an undated bill for a stay across New Year.
    model: stg_charges
    given:
      - input: ref('input_settings')
        rows: [{overlapping_files: null}]
      - input: ref('input_charges')
        format: csv
        rows: |
          charge_id,visit_id,patient_id,date,amount,source_file,source_line
          c1,stay,,,100,charges.csv,2
          c1,stay,,,100.00,charges.csv,3
          ,stay,,2020-12-29,0.10,charges.csv,4
          ,stay,,2020-12-29,0.10,charges.csv,5
          ,lost,p,2020-05-01,30,charges.csv,6
      - input: ref('stg_visits')
        format: csv
        rows: |
          visit_id,patient_id,start_date,known_date,status
          stay,p,2020-12-28,2021-01-03,kept
      - input: ref('stg_patient_keys')
        rows:
          - {source_patient_id: p, patient_id: p, birth_date: 1980-01-01}
    expect:
      format: csv
      rows: |
        source_line,status,visit_id,amount,booked_date,known_date
        2,kept,stay,100.00,2020-12-28,2021-01-03
        3,duplicate,stay,100.00,2020-12-28,2021-01-03
        4,kept,stay,0.10,2020-12-29,2020-12-29
        5,kept,stay,0.10,2020-12-29,2020-12-29
        6,kept,,30.00,2020-05-01,2020-05-01

  - name: a_code_is_its_system_and_its_bare_text
    model: stg_diagnoses
    given:
      - input: ref('input_diagnoses')
        format: csv
        rows: |
          patient_id,date,code,system,source_file,source_line
          p,2020-01-01,E11.9,icd10,d.csv,2
          p,2020-01-01,E119,icd10,d.csv,3
          p,2020-01-01,e11.9,,d.csv,4
          p,2020-01-01,250.00,,d.csv,5
          p,2020-01-01,V427,icd9,d.csv,6
          p,2020-01-01,V427,icd10,d.csv,7
          p,2020-01-01,V427,,d.csv,8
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
        source_line,system,code,status
        2,icd10,E119,kept
        3,icd10,E119,duplicate
        4,icd10,E119,duplicate
        5,icd9,25000,kept
        6,icd9,V427,kept
        7,icd10,V427,kept
        8,unknown,V427,kept

  - name: drugs_match_by_exact_name_in_any_case
    model: stg_prescriptions
    given:
      - input: ref('input_settings')
        rows: [{overlapping_files: null}]
      - input: ref('input_prescriptions')
        format: csv
        rows: |
          patient_id,date,substance,source_file,source_line
          p,2020-01-01,Metoprolol,p.csv,2
          p,2020-01-01,METOPROLOL,p.csv,3
          p,2020-01-01,metolazone,p.csv,4
      - input: ref('stg_visits')
        rows: []
      - input: ref('stg_patient_keys')
        rows:
          - {source_patient_id: p, patient_id: p, birth_date: 1980-01-01}
      - input: ref('spellings')
        rows: []
    expect:
      rows:
        - {source_line: 2, drug: metoprolol, status: kept}
        - {source_line: 3, drug: metoprolol, status: kept}
        - {source_line: 4, drug: metolazone, status: kept}
