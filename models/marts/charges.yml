models:
  - name: charges
    description: >-
      One row per kept bill line, those outside the data's period included. They sum to amount_kept
      in quality.reconciliation.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          arguments: {columns: [patient_id, date, line_number]}
    columns:
      - name: charge_id
        data_type: string
        description: The line's own id, if it has one.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: visit_id
        data_type: string
        description: The encounter; null if it has none. marts.encounters ends at as_of.
      - name: date
        data_type: date
        description: Its own date, or else its visit's start; never after the patient's death.
      - name: paid_date
        data_type: date
        description: The day that it was paid.
      - name: category
        data_type: string
        description: The input's category in lower case, or uncategorised.
      - name: code
        data_type: string
        description: What was billed, such as a HCPCS or revenue code.
      - name: amount
        data_type: decimal(18, 2)
        description: The whole amount; negative for a reversal.
      - name: patient_amount
        data_type: decimal(18, 2)
        description: The part that the patient pays.
      - name: booked_month
        data_type: date
        description: >-
          The first day of the month in marts.member_months that holds it. Null outside the data's
          period.
      - name: line_number
        data_type: integer
        description: Counts the patient's lines of that date, since two may be alike.
