table_name: care_gaps
schema: marts
metrics:
- {metric_name: Patients measured, expression: 'count(is_open)', d3format: ',d'}
- {metric_name: Overdue, expression: 'round(avg(is_open::int), 3)', d3format: '.1%'}
columns:
- {column_name: measure, type: VARCHAR}
- {column_name: description, type: VARCHAR}
- {column_name: is_open, type: BOOLEAN}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: ed83c8a1-bb57-5fad-acf2-7649c4816bce
version: 1.0.0
