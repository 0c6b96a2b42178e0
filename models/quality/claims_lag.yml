models:
  - name: claims_lag
    description: One row, with how far the data is complete and what has yet to be paid.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [as_of]}}
    columns:
      - name: as_of
        data_type: date
        description: The setting, or else complete_to.
      - name: complete_to
        data_type: date
        description: The end of the last month that was found complete.
      - name: data_end
        data_type: date
        description: The end of the last month with data, complete or not. Never before as_of.
      - name: incomplete_months
        data_type: integer
        description: The months with data after complete_to.
      - name: method
        data_type: string
        description: What showed that, of `paid dates`, `use`, `enrolment` and `few visits`.
      - name: paid_through
        data_type: date
        description: The day that payments are known to. Null without enough paid dates.
      - name: unpaid_cost
        data_type: decimal(18, 2)
        description: >-
          Charges still to come for care up to paid_through (IBNR), covered or not, by the chain ladder.
          Null where paid dates cannot tell it.
      - name: unpaid_low
        data_type: decimal(18, 2)
        description: The lower end of its 95% interval.
      - name: unpaid_high
        data_type: decimal(18, 2)
        description: The upper end.
