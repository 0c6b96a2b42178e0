models:
  - name: monthly_costs
    description: >-
      One row per month in the data that has cover or care, with the cost for each member-month.
      The months after as_of are here too, with no rates: filter on is_complete before summing.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [month_start]}}
    columns:
      - name: month_start
        data_type: date
        description: The first day of the month.
      - name: is_complete
        data_type: boolean
        description: False for the months after as_of, whose claims may not all be in.
      - name: member_months
        data_type: double
        description: Days of cover that are in the data, over the days of the month.
      - name: total_cost
        data_type: decimal(18, 2)
        description: >-
          Charges booked to the month for covered care. Null when the input has no charges at all.
      - name: cost_per_member_month
        data_type: double
        description: total_cost over member_months. Null unless complete. For several months, divide their sums.
      - name: inpatient_per_member_month
        data_type: double
        description: The part from inpatient encounters.
      - name: emergency_per_member_month
        data_type: double
        description: The part from emergency encounters.
      - name: outpatient_per_member_month
        data_type: double
        description: The part from outpatient encounters.
      - name: other_per_member_month
        data_type: double
        description: The part from other encounters, or from none.
      - name: prescription_per_member_month
        data_type: double
        description: Prices of prescriptions over member_months. Not part of cost_per_member_month.
      - name: uncovered_cost
        data_type: decimal(18, 2)
        description: Charges for care outside cover. They are in no rate.
      - name: completion_factor
        data_type: double
        description: The share of the month's final cost that is in.
      - name: estimated_cost
        data_type: decimal(18, 2)
        description: >-
          What total_cost will come to, by the chain ladder. Without paid dates it is total_cost for a
          complete month, and null for a later one.
      - name: estimated_cost_low
        data_type: decimal(18, 2)
        description: The lower end of its 95% interval.
      - name: estimated_cost_high
        data_type: decimal(18, 2)
        description: The upper end.
      - name: unpaid_cost
        data_type: decimal(18, 2)
        description: estimated_cost less total_cost.
      - name: has_few_visits
        data_type: boolean
        description: Under a tenth of the median month's visits, so data is probably missing.
      - name: is_cover_inferred
        data_type: boolean
        description: >-
          True when the input has no coverage table. Everyone in the files then counts as a member
          throughout, so rates are not those of an enrolled population.
