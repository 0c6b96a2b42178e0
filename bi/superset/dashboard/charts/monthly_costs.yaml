slice_name: Cost for each member-month
description: Charges for covered care, by setting, in complete months. Prescriptions are not included.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: month_start
  metrics: [Inpatient, Emergency, Outpatient, Other]
  x_axis_title: Month
  x_axis_title_margin: 30
  y_axis_title: Cost
  y_axis_title_margin: 45
  y_axis_title_position: Left
  y_axis_format: ',.0f'
  show_legend: true
  row_limit: 10000
  stack: Stack
  time_grain_sqla: P1M
dataset_uuid: b3088ed8-311c-5088-b9fb-243e23962e89
uuid: 63bd695d-6c3a-5d0f-abd0-8bec138d1eb4
version: 1.0.0
