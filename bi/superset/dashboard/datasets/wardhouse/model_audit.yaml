table_name: model_audit
schema: ml
sql: |
  select * from ml.subgroup_metrics
  where metric in ('observed_expected', 'missed_share') and dimension <> 'year'
metrics:
- {metric_name: Rows, expression: 'count(*)', d3format: ',d'}
columns:
- {column_name: task, type: VARCHAR}
- {column_name: dimension, type: VARCHAR}
- {column_name: subgroup, type: VARCHAR}
- {column_name: split, type: VARCHAR}
- {column_name: metric, type: VARCHAR}
- {column_name: value, type: DOUBLE}
- {column_name: low, type: DOUBLE}
- {column_name: high, type: DOUBLE}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 47172f09-42ac-5914-bd24-ef3d6afc58b8
version: 1.0.0
