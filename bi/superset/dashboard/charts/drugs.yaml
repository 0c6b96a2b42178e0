slice_name: 'Prescriptions by class, latest year'
description: An NDC gives the class where the input has none.
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [drug_group]
  metrics: [Prescriptions, Cost]
  order_desc: true
  show_cell_bars: false
  row_limit: 100
dataset_uuid: 9fab0e84-b5e9-5430-889f-e0ccf8cf62a5
uuid: 408b95ff-b9d8-5ab3-9b95-6251c26e6dc9
version: 1.0.0
