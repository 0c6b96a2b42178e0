unit_tests:
  - name: an_ndc_names_its_drug
    description: >-
      In any of its forms, unless the data or the user's list knows better. 68180-513 is lisinopril,
      and 0071-0155 is Lipitor.
    model: int_drug_names
    given:
      - {input: "source('codes', 'ndc_products')", format: sql, rows: select * from codes.ndc_products}
      - {input: "ref('input_settings')", rows: [{keeps_written_drugs: false}]}
      - input: ref('input_drug_list')
        rows:
          - {product: "00071015623", substance: Own Name, drug_group: Own Group}
      - input: ref('stg_prescriptions')
        rows:
          - {status: kept, ndc: "00071015523", product: "00071015523"}
          - {status: kept, ndc: "06818051301", product: "06818051301"}
          - {status: kept, product: 0071-0155-40}
          - {status: kept, ndc: "00071015534", product: lipitor 10, substance: atorvastatin calcium}
          - {status: kept, ndc: "00071015510", product: "00071015510", substance: warfarin}
          - {status: kept, ndc: "00071015623", product: "00071015623"}
          - {status: kept, ndc: "00000000001", product: "00000000001"}
          - {status: kept, product: "7101552"}
    expect:
      format: csv
      rows: |
        written_product,product,substance,drug_group
        00071015523,lipitor,atorvastatin,hmg-coa reductase inhibitor
        06818051301,lisinopril,lisinopril,angiotensin converting enzyme inhibitor
        0071-0155-40,lipitor,atorvastatin,hmg-coa reductase inhibitor
        lipitor 10,lipitor 10,atorvastatin calcium,hmg-coa reductase inhibitor
        00071015510,00071015510,warfarin,vitamin k antagonist
        00071015623,00071015623,own name,own group
        00000000001,00000000001,,
        7101552,7101552,,

  - name: a_model_from_before_the_directory_keeps_its_drugs
    model: int_drug_names
    given:
      - {input: "source('codes', 'ndc_products')", format: sql, rows: select * from codes.ndc_products}
      - {input: "ref('input_settings')", rows: [{keeps_written_drugs: true}]}
      - {input: "ref('input_drug_list')", rows: []}
      - input: ref('stg_prescriptions')
        rows:
          - {status: kept, ndc: "00071015523", product: "00071015523"}
    expect:
      rows:
        - {drug: "00071015523", product: "00071015523", substance: atorvastatin, drug_group: null}

  - name: a_year_bears_us_measures_only_with_whole_us_codes
    model: int_coded_years
    given:
      - input: ref('int_period')
        rows:
          - {data_start: 2014-01-01, as_of: 2019-06-30, has_shifted_dates: false}
      - input: ref('int_diagnosis_codes')
        format: csv
        rows: |
          system,code,is_billable
          icd9,4019,true
          icd10,I10,true
          icd10,E11,false
          snomed,44054006,false
      - input: ref('int_diagnoses')
        format: csv
        rows: |
          booked_date,system,code
          2014-05-01,icd9,4019
          2014-06-01,icd10,I10
          2015-05-01,icd10,I10
          2015-06-01,icd10,E11
          2016-05-01,snomed,44054006
          2018-05-01,icd10,I10
          2019-05-01,icd10,I10
    expect:
      format: csv
      rows: |
        year,is_whole_year,code_fault,us_code_fault
        2014,true,"50% of diagnoses are ICD-9, not ICD-10-CM",
        2015,true,"50% of diagnoses are cut short, or are not US (CM) codes","50% of diagnoses are cut short, or are not US (CM) codes"
        2016,true,100% of diagnoses are not ICD codes,100% of diagnoses are not ICD codes
        2017,true,there are no diagnoses,there are no diagnoses
        2018,true,,
        2019,false,,
