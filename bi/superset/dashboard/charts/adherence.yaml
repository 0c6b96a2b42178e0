slice_name: 'Adherence, latest year'
description: 'Adherent is 80% of days covered or more.'
viz_type: table
params:
  viz_type: table
  query_mode: aggregate
  groupby: [drug_class]
  metrics: [Patients measured, Adherent]
  order_desc: true
  show_cell_bars: false
  row_limit: 100
dataset_uuid: 72270a93-dea9-50bb-9f28-bed1bac23c10
uuid: 5890adb0-b896-565d-bc03-7c406793478f
version: 1.0.0
