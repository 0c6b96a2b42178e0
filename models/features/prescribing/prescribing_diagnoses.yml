models:
  - name: prescribing_diagnoses
    description: One row per prescribing visit and diagnosis known by its end.
    config:
      schema: ml
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id, system, code]}}
    columns:
      - name: visit_id
        data_type: string
        description: The encounter.
      - name: system
        data_type: string
        description: The code system.
      - name: code
        data_type: string
        description: The diagnosis.
      - name: category
        data_type: string
        description: An ICD code's first three characters (four for ICD-9 E codes); else the code.
      - name: category_description
        data_type: string
        description: The category in words.
      - name: chapter
        data_type: string
        description: The ICD chapter.
      - name: chapter_description
        data_type: string
        description: The chapter in words.
      - name: is_main
        data_type: boolean
        description: Whether it has rank 1.

unit_tests:
  - name: a_diagnosis_dated_after_its_visit_is_no_feature
    model: prescribing_diagnoses
    given:
      - input: ref('prescribing_visits')
        rows:
          - {visit_id: v}
      - input: ref('int_encounters')
        rows:
          - {visit_id: v, known_date: 2024-03-10}
      - input: ref('int_period')
        rows:
          - {as_of: 2024-12-31}
      - input: ref('int_diagnoses')
        format: csv
        rows: |
          encounter_id,system,code,rank,known_date
          v,icd10,J069,2,2024-03-10
          v,icd10,J069,1,2024-03-10
          v,icd10,J189,3,2024-03-11
      - input: ref('int_diagnosis_codes')
        rows:
          - {system: icd10, code: J069}
          - {system: icd10, code: J189}
    expect:
      rows:
        - {code: J069, is_main: true}
