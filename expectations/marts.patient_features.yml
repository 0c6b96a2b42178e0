expectations:
  - type: expect_column_values_to_not_be_null
    kwargs: {column: age}
    severity: warning
    description: Some patients have no birth date, so they get no risk score.

  - type: expect_column_values_to_be_between
    kwargs: {column: covered_share, min_value: 0, max_value: 1}
