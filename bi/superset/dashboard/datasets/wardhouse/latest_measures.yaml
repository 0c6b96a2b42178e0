table_name: latest_measures
schema: quality
sql: |
  select * from quality.measures where year is null or year = (select year(as_of) from quality.data_period)
metrics:
- {metric_name: Measures, expression: 'count(*)', d3format: ',d'}
columns:
- {column_name: measure, type: VARCHAR}
- {column_name: year, type: INTEGER}
- {column_name: is_computed, type: BOOLEAN}
- {column_name: reason, type: VARCHAR}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 896e14e4-f09d-57e5-bcb5-cc71f3d68180
version: 1.0.0
