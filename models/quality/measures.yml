models:
  - name: measures
    description: >-
      One row per standard measure and year, with whether the data could support it. A measure that
      is skipped has no rows or null values, and never a low number.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [measure], nullable: [year]}}
    columns:
      - name: measure
        data_type: string
        description: The measure, such as hcc.
      - name: year
        data_type: integer
        description: The calendar year. Null for a verdict on the whole period.
      - name: is_computed
        data_type: boolean
        description: False if it was skipped.
      - name: reason
        data_type: string
        description: Why it was skipped, or what to keep in mind when reading it. Otherwise null.
