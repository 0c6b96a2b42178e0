table_name: latest_hcc
schema: scores
sql: |
  select * from scores.patient_hcc where year = (select year(as_of) from quality.data_period)
metrics:
- {metric_name: Members, expression: 'count(*)', d3format: ',d'}
- {metric_name: Mean score, expression: 'round(avg(risk_score), 3)', d3format: '.3f'}
columns:
- {column_name: year, type: INTEGER}
- {column_name: segment, type: VARCHAR}
- {column_name: risk_score, type: DOUBLE}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: fcc54232-c91c-5ff8-9231-5b2cfcb9bd78
version: 1.0.0
