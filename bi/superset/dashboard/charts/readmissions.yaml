slice_name: Readmissions within 30 days
description: Only discharges whose next 30 days are covered and in the data. Unplanned is by CMS's rules, over its index stays.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: year
  metrics: [Readmissions, Unplanned]
  x_axis_title: Year
  x_axis_title_margin: 30
  y_axis_title: For each 1,000 discharges
  y_axis_title_margin: 45
  y_axis_title_position: Left
  y_axis_format: ',.0f'
  show_legend: true
  row_limit: 10000
  xAxisForceCategorical: true
dataset_uuid: 1ea8cb24-d6f4-58df-b0b7-eefe2d92fed8
uuid: c97cebb3-74a6-5e6a-9a44-60432ed4f4a3
version: 1.0.0
