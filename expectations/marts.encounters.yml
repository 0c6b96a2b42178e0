expectations:
  - type: expect_column_values_to_be_in_set
    kwargs: {column: setting, value_set: [outpatient, emergency, inpatient, other]}

  - type: expect_column_values_to_be_between
    kwargs: {column: age, min_value: 0, max_value: 120, mostly: 0.95}
    description: Over 5% of visits are at an age above 120. Birth dates are probably placeholders.

  - type: expect_column_values_to_be_between
    kwargs: {column: length_of_stay, min_value: 1, max_value: 730, mostly: 0.75}
    description: Over a quarter of stays last more than two years. Check the end dates.

  - type: expect_column_values_to_be_between
    kwargs: {column: total_cost, min_value: 0, mostly: 0.5}
    description: Most encounters cost less than nothing. Amounts probably have the opposite sign.

  - type: expect_column_values_to_be_between
    kwargs: {column: length_of_stay, min_value: 1, max_value: 365}
    severity: warning
    description: Some stays last over a year. A mistyped end date also swallows later stays.

  - type: expect_column_values_to_be_between
    kwargs: {column: total_cost, min_value: 0}
    severity: warning
    description: Some encounters cost less than nothing, as when a reversal's bill is missing.
