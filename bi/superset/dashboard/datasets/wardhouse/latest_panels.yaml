table_name: latest_panels
schema: bi
sql: |
  select * from bi.panels where year = (select year(as_of) from quality.data_period)
metrics:
- {metric_name: Panels, expression: 'count(*)', d3format: ',d'}
columns:
- {column_name: year, type: INTEGER}
- {column_name: provider_id, type: VARCHAR}
- {column_name: members, type: BIGINT}
- {column_name: cost_ratio, type: DOUBLE}
- {column_name: cost_ratio_low, type: DOUBLE}
- {column_name: cost_ratio_high, type: DOUBLE}
- {column_name: admission_ratio, type: DOUBLE}
- {column_name: admission_ratio_low, type: DOUBLE}
- {column_name: admission_ratio_high, type: DOUBLE}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 4b3afd75-f0a8-5d9d-849f-5c9545271f43
version: 1.0.0
