models:
  - name: stay_costs
    description: >-
      One row per inpatient stay with a cost above zero, judged by models that never saw its
      patient.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id]}}
    columns:
      - name: visit_id
        data_type: string
        description: The stay.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: facility_id
        data_type: string
        description: The hospital.
      - name: year
        data_type: integer
        description: Year of admission.
      - name: disease
        data_type: string
        description: The disease, as in marts.stays.
      - name: disease_group
        data_type: string
        description: The disease, or the pool that it joins.
      - name: actual_cost
        data_type: decimal(18, 2)
        description: What was billed.
      - name: expected_cost
        data_type: decimal(18, 2)
        description: The mean cost of stays like it, given all but the bill. Use this one in sums.
      - name: typical_cost
        data_type: decimal(18, 2)
        description: The geometric mean cost of stays like it, which is near their median.
      - name: cost_low
        data_type: decimal(18, 2)
        description: Lower end of the 90% interval for its cost.
      - name: cost_high
        data_type: decimal(18, 2)
        description: Upper end of that interval.
      - name: case_mix_cost
        data_type: decimal(18, 2)
        description: >-
          The mean cost at the average hospital, given only the patient, the diagnoses that they
          came with, surgery and date.
      - name: is_outlier
        data_type: boolean
        description: >-
          Whether the total or a category's share is too high, at `costs.false_flag_rate`.
      - name: outlier_reason
        data_type: string
        description: total, share, or total and share. Null unless it is an outlier.
      - name: outlier_category
        data_type: string
        description: >-
          The category that is furthest over its expected amount. Null unless it is an outlier with
          an itemised bill.
      - name: excess_amount
        data_type: decimal(18, 2)
        description: What an outlier was billed over the expected, in that category, or else in all.
      - name: q_value
        data_type: double
        description: >-
          The share of ordinary bills to expect among those at least this far out of line (the false
          discovery rate). Null for a stay with no discharge date.
