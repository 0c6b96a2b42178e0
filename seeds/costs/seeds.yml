seeds:
  - name: cost_categories
    description: The cost category of common names on bills. `costs.categories` adds to it.
    config:
      column_types: {spelling: string, category: string}
    data_tests:
      - unique_key: {arguments: {columns: [spelling]}}
    columns:
      - name: spelling
        description: What a bill may say, in lower case.
      - name: category
        description: drugs, materials, tests, surgery, bed or other.

  - name: complication_codes
    description: >-
      Acute conditions that complicate a stay unless they are its main diagnosis or were present
      on admission. The list is model-labelled, and is no payer's official one.
    config:
      column_types: {system: string, code: string, complication: string}
    data_tests:
      - unique_key: {arguments: {columns: [system, code]}}
    columns:
      - name: system
        description: icd9 or icd10.
      - name: code
        description: The start of the code, without its dot.
      - name: complication
        description: The condition.
