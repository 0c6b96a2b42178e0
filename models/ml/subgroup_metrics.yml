models:
  - name: subgroup_metrics
    description: >-
      One row per task, subgroup and metric, for the model in use. A subgroup needs 11 patients with
      the outcome and 11 without.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [task, dimension, subgroup, split, metric]}}
    columns:
      - name: task
        data_type: string
        description: The task; for a risk model, its outcome.
      - name: dimension
        data_type: string
        description: year, sex, age, payer, plan, or a column named under `dimensions`.
      - name: subgroup
        data_type: string
        description: The year of the cut-off, or the patient's value then; unknown if none.
      - name: model
        data_type: string
        description: The learner.
      - name: split
        data_type: string
        description: >-
          As in ml.metrics. Years, and any group of a dimension that is too small in the test, are
          measured by cross_validation.
      - name: metric
        data_type: string
        description: As in ml.metrics.
      - name: value
        data_type: double
        description: The metric.
      - name: low
        data_type: double
        description: Lower end of its 95% bootstrap interval; null for a count.
      - name: high
        data_type: double
        description: Upper end of that interval.
