table_name: worklist
schema: bi
metrics:
- {metric_name: Patients, expression: count(*), d3format: ',d'}
columns:
- {column_name: outcome, type: VARCHAR}
- {column_name: priority, type: BIGINT}
- {column_name: patient_id, type: VARCHAR}
- {column_name: scored_on, type: DATE, is_dttm: true}
- {column_name: probability, type: DOUBLE}
- {column_name: tier, type: VARCHAR}
- {column_name: reasons, type: VARCHAR}
- {column_name: age, type: INTEGER}
- {column_name: sex, type: VARCHAR}
- {column_name: usual_provider_id, type: VARCHAR}
- {column_name: last_visit_date, type: DATE, is_dttm: true}
- {column_name: is_in_hospital, type: BOOLEAN}
- {column_name: admissions_12m, type: INTEGER}
- {column_name: emergency_visits_12m, type: INTEGER}
- {column_name: charlson_index, type: INTEGER}
- {column_name: probability_non_birth, type: DOUBLE}
- {column_name: conditions, type: VARCHAR}
- {column_name: last_stay_date, type: DATE, is_dttm: true}
- {column_name: last_stay_for, type: VARCHAR}
- {column_name: expected_cost, type: 'DECIMAL(18,2)'}
- {column_name: later_stays, type: INTEGER}
- {column_name: care_gaps, type: VARCHAR}
- {column_name: poor_adherence, type: VARCHAR}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: 9deaed5b-5c9d-5153-a68f-e7783e7d14db
version: 1.0.0
