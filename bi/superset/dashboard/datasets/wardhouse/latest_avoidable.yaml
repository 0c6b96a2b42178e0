table_name: latest_avoidable
schema: marts
sql: |
  select * from marts.avoidable_admissions
  where is_avoidable and year(start_date) = (select year(as_of) from quality.data_period)
metrics:
- {metric_name: Stays, expression: 'count(*)', d3format: ',d'}
columns:
- {column_name: start_date, type: DATE, is_dttm: true}
- {column_name: indicator, type: VARCHAR}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 5d11b5de-2007-5dfb-aa9b-9cbbb7fd6d4f
version: 1.0.0
