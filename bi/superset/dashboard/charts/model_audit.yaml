slice_name: 'Admission risk: calibration and misses by group'
description: 'observed_expected should be 1. Low and high are a 95% interval.'
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [dimension, subgroup, metric, value, low, high, split]
  order_by_cols: ['["dimension", true]', '["subgroup", true]', '["metric", true]']
  column_config:
    value: {d3NumberFormat: '.3f'}
    low: {d3NumberFormat: '.3f'}
    high: {d3NumberFormat: '.3f'}
  include_search: true
  show_cell_bars: false
  adhoc_filters:
  - {expressionType: SIMPLE, clause: WHERE, subject: task, operator: '==', comparator: admission}
  row_limit: 1000
dataset_uuid: 47172f09-42ac-5914-bd24-ef3d6afc58b8
uuid: 9609cf40-cd43-5750-8e01-a9e04a8f0f22
version: 1.0.0
