table_name: hcc_recapture
schema: scores
metrics:
- {metric_name: Patients, expression: 'count(*)', d3format: ',d'}
columns:
- {column_name: hcc, type: INTEGER}
- {column_name: description, type: VARCHAR}
- {column_name: coefficient, type: DOUBLE}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 5c35dc0a-b12d-5793-9828-76cba2d2bb74
version: 1.0.0
