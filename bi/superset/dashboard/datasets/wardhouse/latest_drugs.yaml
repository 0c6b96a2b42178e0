table_name: latest_drugs
schema: bi
sql: |
  select drug_group, prescription_count, prescription_cost
  from bi.fact_prescriptions join bi.dim_drug using (drug_key)
  where year(date) = (select year(as_of) from quality.data_period)
metrics:
- {metric_name: Prescriptions, expression: 'sum(prescription_count)', d3format: ',d'}
- {metric_name: Cost, expression: 'sum(prescription_cost)', d3format: ',.0f'}
columns:
- {column_name: drug_group, type: VARCHAR}
- {column_name: prescription_count, type: BIGINT}
- {column_name: prescription_cost, type: 'DECIMAL(18,2)'}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 9fab0e84-b5e9-5430-889f-e0ccf8cf62a5
version: 1.0.0
