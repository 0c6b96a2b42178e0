slice_name: Chronic conditions coded last year and not yet this year
description: scores.hcc_recapture lists the patients.
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [description]
  metrics: [Patients]
  order_desc: true
  show_cell_bars: false
  row_limit: 100
dataset_uuid: 5c35dc0a-b12d-5793-9828-76cba2d2bb74
uuid: 56618fab-dfe7-5f86-b3b1-77fd94634a7f
version: 1.0.0
