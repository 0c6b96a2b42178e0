table_name: monthly_costs
schema: bi
main_dttm_col: month_start
metrics:
- {metric_name: Inpatient, expression: 'round(sum(inpatient_per_member_month * member_months) / nullif(sum(member_months) filter (where is_complete),
    0), 2)', d3format: ',.0f'}
- {metric_name: Emergency, expression: 'round(sum(emergency_per_member_month * member_months) / nullif(sum(member_months) filter (where is_complete),
    0), 2)', d3format: ',.0f'}
- {metric_name: Outpatient, expression: 'round(sum(outpatient_per_member_month * member_months) / nullif(sum(member_months) filter (where is_complete),
    0), 2)', d3format: ',.0f'}
- {metric_name: Other, expression: 'round(sum(other_per_member_month * member_months) / nullif(sum(member_months) filter (where is_complete),
    0), 2)', d3format: ',.0f'}
columns:
- {column_name: month_start, type: DATE, is_dttm: true}
- {column_name: is_complete, type: BOOLEAN}
- {column_name: member_months, type: DOUBLE}
- {column_name: total_cost, type: 'DECIMAL(18,2)'}
- {column_name: cost_per_member_month, type: DOUBLE}
- {column_name: inpatient_per_member_month, type: DOUBLE}
- {column_name: emergency_per_member_month, type: DOUBLE}
- {column_name: outpatient_per_member_month, type: DOUBLE}
- {column_name: other_per_member_month, type: DOUBLE}
- {column_name: prescription_per_member_month, type: DOUBLE}
- {column_name: uncovered_cost, type: 'DECIMAL(18,2)'}
- {column_name: has_few_visits, type: BOOLEAN}
- {column_name: is_cover_inferred, type: BOOLEAN}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: b3088ed8-311c-5088-b9fb-243e23962e89
version: 1.0.0
