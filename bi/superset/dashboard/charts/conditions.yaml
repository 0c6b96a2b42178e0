slice_name: 'Members'' chronic conditions'
description: 'By the rules of CMS''s Chronic Conditions Data Warehouse, among those covered now.'
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [description]
  metrics: [Patients]
  order_desc: true
  show_cell_bars: false
  row_limit: 100
dataset_uuid: 623593f5-2962-5359-bbce-0efdbe2583e5
uuid: e5b60cbf-65f6-5e9d-bbe4-dba64a3b0674
version: 1.0.0
