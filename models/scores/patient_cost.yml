models:
  - name: patient_cost
    description: >-
      One row per patient alive and covered at as_of, with what their next 12 months should cost;
      none if the task is off or skipped.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: as_of
        data_type: date
        description: The date scored at.
      - name: expected_cost
        data_type: decimal(18, 2)
        description: >-
          The mean of their charges and prescriptions in the next 12 months, at that year's prices.
          It allows for their leaving or dying during the year.
      - name: cost_low
        data_type: decimal(18, 2)
        description: Lower end of a 90% interval for what they will really cost.
      - name: cost_high
        data_type: decimal(18, 2)
        description: Upper end of that interval.
      - name: relative_risk
        data_type: double
        description: expected_cost over the mean of everyone scored.
      - name: reasons
        data_type: string
        description: Up to three things that raise it most, with the records behind them.
