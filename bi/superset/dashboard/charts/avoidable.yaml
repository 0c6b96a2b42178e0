slice_name: 'Avoidable admissions, latest year'
description: 'AHRQ''s Prevention Quality Indicators.'
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [indicator]
  metrics: [Stays]
  order_desc: true
  show_cell_bars: false
  row_limit: 100
dataset_uuid: 5d11b5de-2007-5dfb-aa9b-9cbbb7fd6d4f
uuid: 6c0659c1-ab6a-514b-9388-cd1e4455f4f8
version: 1.0.0
