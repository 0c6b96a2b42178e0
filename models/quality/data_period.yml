models:
  - name: data_period
    description: One row, with the period that the data is taken to be complete for.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [as_of]}}
    columns:
      - name: data_start
        data_type: date
        description: The date that the data is complete from.
      - name: as_of
        data_type: date
        description: The date that the data is complete to, and that risks are scored at.
      - name: data_end
        data_type: date
        description: The end of the last month with data, complete or not. See quality.claims_lag.
      - name: is_cover_inferred
        data_type: boolean
        description: True when the input has no coverage table.
      - name: currency
        data_type: string
        description: The `currency` setting, to show beside money; null if it is not set.
