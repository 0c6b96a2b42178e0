table_name: current_conditions
schema: marts
sql: |
  select * from marts.patient_conditions
  where is_current and patient_id in (
      select patient_id from marts.coverage, quality.data_period where end_date = as_of
  )
metrics:
- {metric_name: Patients, expression: 'count(*)', d3format: ',d'}
columns:
- {column_name: condition, type: VARCHAR}
- {column_name: description, type: VARCHAR}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 623593f5-2962-5359-bbce-0efdbe2583e5
version: 1.0.0
