slice_name: Charges received and still to come
description: Incomplete months are in no other chart. What is still to come is estimated only from paid dates.
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: month_start
  metrics: [Complete months, Incomplete months, Still to come]
  y_axis_title: Cost
  y_axis_title_margin: 55
  y_axis_title_position: Left
  y_axis_format: .3~s
  show_legend: true
  stack: Stack
  time_grain_sqla: P1M
  row_limit: 10000
dataset_uuid: 7cce7cd7-338f-52b7-8f32-c9564599867a
uuid: 9c40d456-55ac-555d-9926-054a37e941b1
version: 1.0.0
