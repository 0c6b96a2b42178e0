slice_name: Worklist
description: The first 100 patients of each outcome. bi.worklist has them all.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [outcome, priority, patient_id, probability, age, usual_provider_id, last_visit_date, conditions, last_stay_for, later_stays, care_gaps, poor_adherence, expected_cost, reasons]
  order_by_cols: ['["priority", true]', '["outcome", true]']
  adhoc_filters:
  - {expressionType: SIMPLE, clause: WHERE, subject: priority, operator: <=, comparator: 100}
  column_config:
    probability: {d3NumberFormat: .1%}
    last_visit_date: {d3TimeFormat: '%Y-%m-%d'}
  include_search: true
  show_cell_bars: false
  row_limit: 10000
dataset_uuid: 9deaed5b-5c9d-5153-a68f-e7783e7d14db
uuid: fdac39cf-a809-5223-802f-5fa069e3218d
version: 1.0.0
