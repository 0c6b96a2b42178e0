slice_name: What the data can support
description: 'A measure that is skipped has an empty chart, and says why here.'
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [measure, year, is_computed, reason]
  order_by_cols: ['["is_computed", true]', '["measure", true]']
  column_config:
    year: {d3NumberFormat: 'd'}
  include_search: true
  show_cell_bars: false
  row_limit: 1000
dataset_uuid: 896e14e4-f09d-57e5-bcb5-cc71f3d68180
uuid: f3daf33d-0b59-505c-9504-de976d3b36ff
version: 1.0.0
