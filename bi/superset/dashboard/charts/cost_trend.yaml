slice_name: Why cost per member-month changed
description: Each year against the same months of the year before.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: year
  metrics: [Age and sex mix, Use, Price]
  y_axis_title: Change
  y_axis_title_margin: 55
  y_axis_title_position: Left
  y_axis_format: ',.2f'
  show_legend: true
  stack: Stack
  xAxisForceCategorical: true
  adhoc_filters:
  - {expressionType: SIMPLE, clause: WHERE, subject: dimension, operator: '==', comparator: '(all)'}
  - {expressionType: SIMPLE, clause: WHERE, subject: service_category, operator: '==', comparator: '(all)'}
  row_limit: 10000
dataset_uuid: e8cd2f97-48a7-5316-bdd8-733a87f25966
uuid: d9fa7e4d-25a1-5b4d-a010-481c853bfc53
version: 1.0.0
