models:
  - name: dim_diagnosis
    description: One row per diagnosis code in the data.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [diagnosis_key]}}
    columns:
      - name: diagnosis_key
        data_type: string
        description: The system and code, such as icd10:E119.
      - name: system
        data_type: string
        description: icd9, icd10, snomed, unknown or the input's own name.
      - name: code
        data_type: string
        description: The code in upper case. An ICD code has no dot.
      - name: description
        data_type: string
        description: The code's title, or else its nearest heading's, or else the code itself.
      - name: ccs
        data_type: string
        description: >-
          The group in AHRQ's Clinical Classifications Software, such as 108. Null for a code that
          is too short to tell, and outside ICD.
      - name: ccs_name
        data_type: string
        description: The group's name.
      - name: is_ccs_inferred
        data_type: boolean
        description: Whether the group is that of related codes, since AHRQ does not list this one.
      - name: category
        data_type: string
        description: >-
          The first three characters of an ICD code (four of an ICD-9 E code), or else the code.
      - name: category_name
        data_type: string
        description: The category's title, or the category itself if it has none.
      - name: chapter
        data_type: string
        description: The ICD chapter, such as I00-I99. Null in other systems.
      - name: chapter_name
        data_type: string
        description: What the chapter covers.
