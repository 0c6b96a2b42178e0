seeds:
  - name: service_categories
    description: The kinds of care. Only those whose setting is inpatient are admissions.
    config:
      column_types: {service_category: string, setting: string, is_stay: boolean, description: string}
    data_tests:
      - unique_key: {arguments: {columns: [service_category]}}
    columns:
      - name: service_category
        description: The kind of care.
      - name: setting
        description: The setting that it counts under.
      - name: is_stay
        description: Whether visits of this kind that overlap or continue each other are one stay.
      - name: description
        description: What it holds.
