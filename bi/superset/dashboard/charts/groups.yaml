slice_name: 'Cost by plan and dimension, latest year'
description: Each dimension holds all members. Not adjusted for age or illness.
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [dimension, value, members, cost_per_member_month]
  order_by_cols: ['["dimension", true]', '["value", true]']
  column_config:
    members: {d3NumberFormat: ',d'}
    cost_per_member_month: {d3NumberFormat: ',.2f'}
  include_search: true
  show_cell_bars: false
  adhoc_filters:
  - {expressionType: SIMPLE, clause: WHERE, subject: service_category, operator: '==', comparator: '(all)'}
  row_limit: 1000
dataset_uuid: 55b46b37-ee2d-5196-89c2-76a88beb4459
uuid: 249bfecb-354b-5866-a3ef-f9032739b935
version: 1.0.0
