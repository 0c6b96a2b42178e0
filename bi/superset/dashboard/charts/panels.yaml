slice_name: 'Clinicians'' panels: observed over expected, latest year'
description: 'The 200 largest, with 95% intervals. One in 40 is above 1 by chance.'
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [provider_id, members, cost_ratio, cost_ratio_low, cost_ratio_high, admission_ratio, admission_ratio_low, admission_ratio_high]
  order_by_cols: ['["members", false]', '["provider_id", true]']
  column_config:
    cost_ratio: {d3NumberFormat: '.2f'}
    cost_ratio_low: {d3NumberFormat: '.2f'}
    cost_ratio_high: {d3NumberFormat: '.2f'}
    admission_ratio: {d3NumberFormat: '.2f'}
    admission_ratio_low: {d3NumberFormat: '.2f'}
    admission_ratio_high: {d3NumberFormat: '.2f'}
  include_search: true
  show_cell_bars: false
  row_limit: 200
dataset_uuid: 4b3afd75-f0a8-5d9d-849f-5c9545271f43
uuid: 04fff195-2d03-506f-9e9c-df657460b412
version: 1.0.0
