slice_name: 'Cost and use by service category, latest year'
description: 'Covered care, prescriptions included.'
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [service_category, cost_per_member_month, use_per_1000, cost_per_unit]
  order_by_cols: ['["cost_per_member_month", false]']
  column_config:
    cost_per_member_month: {d3NumberFormat: ',.2f'}
    use_per_1000: {d3NumberFormat: ',.0f'}
    cost_per_unit: {d3NumberFormat: ',.0f'}
  include_search: true
  show_cell_bars: false
  adhoc_filters:
  - {expressionType: SIMPLE, clause: WHERE, subject: dimension, operator: '==', comparator: '(all)'}
  row_limit: 1000
dataset_uuid: 55b46b37-ee2d-5196-89c2-76a88beb4459
uuid: 278be0ba-c1bc-5697-bc2e-955e7584affa
version: 1.0.0
