table_name: cost_trend
schema: bi
metrics:
- {metric_name: Age and sex mix, expression: 'round(sum(mix_effect), 2)', d3format: ',.2f'}
- {metric_name: Use, expression: 'round(sum(use_effect), 2)', d3format: ',.2f'}
- {metric_name: Price, expression: 'round(sum(price_effect), 2)', d3format: ',.2f'}
columns:
- {column_name: year, type: INTEGER}
- {column_name: dimension, type: VARCHAR}
- {column_name: value, type: VARCHAR}
- {column_name: service_category, type: VARCHAR}
- {column_name: months, type: INTEGER}
- {column_name: change, type: DOUBLE}
- {column_name: mix_effect, type: DOUBLE}
- {column_name: use_effect, type: DOUBLE}
- {column_name: price_effect, type: DOUBLE}
- {column_name: trend, type: DOUBLE}
database_uuid: 7884a3e5-71fe-5aae-a4c1-5d69a40f3130
uuid: e8cd2f97-48a7-5316-bdd8-733a87f25966
version: 1.0.0
