models:
  - name: stay_factors
    description: >-
      One row per stay with a cost and thing known of it at discharge, other than its bill.
    config:
      schema: marts
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id, factor, level]}}
    columns:
      - name: visit_id
        data_type: string
        description: The stay.
      - name: factor_group
        data_type: string
        description: >-
          patient, diagnosis, surgery, hospital, stay or time. The first three are the case mix.
      - name: factor
        data_type: string
        description: What is described, such as age, disease or an attribute.
      - name: level
        data_type: string
        description: >-
          A category or code that the stay has. Empty on the row that holds the factor's number.
      - name: value
        data_type: double
        description: The number, or 1 for a level.
