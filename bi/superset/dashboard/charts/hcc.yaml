slice_name: 'CMS-HCC V28 scores, latest year'
description: 'Raw scores, before normalisation.'
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [segment]
  metrics: [Members, Mean score]
  order_desc: true
  show_cell_bars: false
  row_limit: 100
dataset_uuid: fcc54232-c91c-5ff8-9231-5b2cfcb9bd78
uuid: 385276f0-5f8d-506e-a198-11868542416c
version: 1.0.0
