table_name: admission_rates
schema: bi
metrics:
- {metric_name: Admissions, expression: 'round(1000 * sum(admissions) / nullif(sum(member_years), 0),
    1)', d3format: ',.0f'}
- {metric_name: Emergency visits, expression: 'round(1000 * sum(emergency_visits) / nullif(sum(member_years),
    0), 1)', d3format: ',.0f'}
- {metric_name: Readmissions, expression: 'round(1000 * sum(readmissions) / nullif(sum(followed_discharges),
    0), 1)', d3format: ',.0f'}
- {metric_name: Unplanned, expression: 'round(1000 * sum(unplanned_readmissions) / nullif(sum(index_stays) filter (where unplanned_readmissions is not null), 0), 1)', d3format: ',.0f'}
columns:
- {column_name: year, type: INTEGER}
- {column_name: days_in_data, type: BIGINT}
- {column_name: member_years, type: DOUBLE}
- {column_name: admissions, type: BIGINT}
- {column_name: admissions_per_1000, type: DOUBLE}
- {column_name: emergency_visits, type: BIGINT}
- {column_name: emergency_visits_per_1000, type: DOUBLE}
- {column_name: followed_discharges, type: BIGINT}
- {column_name: readmissions, type: BIGINT}
- {column_name: readmissions_per_1000_discharges, type: DOUBLE}
- {column_name: index_stays, type: BIGINT}
- {column_name: unplanned_readmissions, type: BIGINT}
- {column_name: avoidable_admissions_per_1000_adults, type: DOUBLE}
- {column_name: uncovered_admissions, type: BIGINT}
- {column_name: months_with_few_visits, type: BIGINT}
- {column_name: is_cover_inferred, type: BOOLEAN}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 1ea8cb24-d6f4-58df-b0b7-eefe2d92fed8
version: 1.0.0
