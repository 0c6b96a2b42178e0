slice_name: Care gaps
description: Among those due for it who were covered long enough to tell.
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [description]
  metrics: [Patients measured, Overdue]
  order_desc: true
  show_cell_bars: false
  row_limit: 100
dataset_uuid: ed83c8a1-bb57-5fad-acf2-7649c4816bce
uuid: c08f4767-435e-5273-87e7-040839bc12ca
version: 1.0.0
