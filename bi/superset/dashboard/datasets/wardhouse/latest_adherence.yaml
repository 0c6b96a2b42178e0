table_name: latest_adherence
schema: marts
sql: |
  select * from marts.adherence where year = (select year(as_of) from quality.data_period)
metrics:
- {metric_name: Patients measured, expression: 'count(pdc)', d3format: ',d'}
- {metric_name: Adherent, expression: 'round(avg(is_adherent::int), 3)', d3format: '.1%'}
columns:
- {column_name: year, type: INTEGER}
- {column_name: drug_class, type: VARCHAR}
- {column_name: pdc, type: DOUBLE}
- {column_name: is_adherent, type: BOOLEAN}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 72270a93-dea9-50bb-9f28-bed1bac23c10
version: 1.0.0
