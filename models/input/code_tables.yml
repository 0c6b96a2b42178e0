sources:
  - name: codes
    description: >-
      Public code tables, which ship in python/wardhouse/code_tables with the scripts that derive
      them. The setting `code_tables` lays the user's rows over them.
    schema: "{{ 'build_' if target.type == 'spark' else '' }}codes"
    tables:
      - name: diagnosis_codes
        description: One row per ICD-9-CM or ICD-10-CM code or heading, with its title and CCS group.
      - name: procedure_codes
        description: One row per ICD-9-CM or ICD-10-PCS procedure, with its title and CCS group.
      - name: ndc_products
        description: One row per product of the FDA's NDC directory, with its substance and class.
