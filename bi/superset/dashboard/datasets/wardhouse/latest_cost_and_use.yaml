table_name: latest_cost_and_use
schema: bi
sql: |
  select * from bi.cost_and_use where year = (select year(as_of) from quality.data_period)
metrics:
- {metric_name: Rows, expression: 'count(*)', d3format: ',d'}
columns:
- {column_name: year, type: INTEGER}
- {column_name: dimension, type: VARCHAR}
- {column_name: value, type: VARCHAR}
- {column_name: service_category, type: VARCHAR}
- {column_name: members, type: BIGINT}
- {column_name: member_months, type: DOUBLE}
- {column_name: units, type: BIGINT}
- {column_name: cost, type: 'DECIMAL(18,2)'}
- {column_name: cost_per_member_month, type: DOUBLE}
- {column_name: use_per_1000, type: DOUBLE}
- {column_name: cost_per_unit, type: DOUBLE}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 55b46b37-ee2d-5196-89c2-76a88beb4459
version: 1.0.0
