seeds:
  - name: birth_codes
    description: >-
      The diagnoses that mark a stay for childbirth, model-labelled from the obstetric chapters of
      ICD-9-CM and ICD-10. A pregnancy that ends early is not among them.
    config:
      column_types: {system: string, code: string, kind: string}
    data_tests:
      - unique_key: {arguments: {columns: [system, code]}}
    columns:
      - name: system
        description: The code system.
      - name: code
        description: An ICD code stands for all that start with it.
      - name: kind
        description: >-
          delivery counts at any rank. pregnancy counts unless it is ranked below the first, as when
          a pregnant woman has her appendix out.
