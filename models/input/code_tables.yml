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
      - name: hcc_codes
        description: One row per ICD-10-CM code and V28 condition category, with its age or sex edit.
      - name: hcc_categories
        description: One row per HCC of V28, with whether it is chronic.
      - name: hcc_hierarchies
        description: One row per HCC and milder HCC that does not count beside it.
      - name: hcc_interactions
        description: One row per HCC on either side of an interaction.
      - name: hcc_coefficients
        description: One row per segment and variable of V28.
      - name: ccw_conditions
        description: One row per CCW condition, with the claims that it needs within how many months.
      - name: ccw_codes
        description: One row per CCW condition and code, with the code's role.
      - name: measure_codes
        description: One row per code or CCS group in a value set of readmissions, PQI or adherence.
      - name: adherence_drugs
        description: One row per name of a drug and ingredient of it that bears on adherence.
