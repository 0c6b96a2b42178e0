models:
  - name: int_daily_use
    description: One row per measure of use and day of the last seven years, with that day's members.

  - name: int_use_shortfalls
    description: >-
      One row per measure and each of the last twelve months, with the use that earlier months and
      years lead one to expect, and whether the month is incomplete by it.

  - name: int_paid_triangle
    description: >-
      One row per month of care and month of lag that has passed, with the amount paid by then.
      Empty where paid dates are too few to use.

  - name: int_development
    description: >-
      One row per month of lag, with the factor from there to the final amount, and that step's
      part in the variance: for each unit of the final amount, and of its square.

  - name: int_completion
    description: One row per month of the triangle, with what is still to come and its standard error.

  - name: int_data_end
    description: One row, with the last day of the data and of its last complete month.
