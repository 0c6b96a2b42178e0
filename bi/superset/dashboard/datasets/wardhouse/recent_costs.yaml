table_name: recent_costs
schema: bi
sql: |
  select * from bi.monthly_costs
  where month_start > (select as_of - interval 18 month from quality.data_period)
metrics:
- {metric_name: Complete months, expression: 'sum(total_cost) filter (where is_complete)', d3format: ',.0f'}
- {metric_name: Incomplete months, expression: 'sum(total_cost) filter (where not is_complete)', d3format: ',.0f'}
- {metric_name: Still to come, expression: 'sum(unpaid_cost)', d3format: ',.0f'}
columns:
- {column_name: month_start, type: DATE, is_dttm: true}
- {column_name: is_complete, type: BOOLEAN}
- {column_name: total_cost, type: 'DECIMAL(18,2)'}
- {column_name: unpaid_cost, type: 'DECIMAL(18,2)'}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 7cce7cd7-338f-52b7-8f32-c9564599867a
version: 1.0.0
