models:
  - name: predictive_ratios
    description: One row per group of patients, with its expected and actual cost on unseen data.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [dimension, subgroup]}}
    columns:
      - name: split
        data_type: string
        description: test, or external with --models.
      - name: dimension
        data_type: string
        description: >-
          all, tenth (of expected cost), prior_cost_fifth, age, sex, cover, payer, plan, or a column
          named under `dimensions`.
      - name: subgroup
        data_type: string
        description: The group. Of tenths and fifths, 01 is the lowest.
      - name: patients
        data_type: bigint
        description: Patient-years in the group.
      - name: mean_expected
        data_type: double
        description: Their mean expected cost.
      - name: mean_observed
        data_type: double
        description: Their mean actual cost.
      - name: predictive_ratio
        data_type: double
        description: Expected over actual cost; null if they cost nothing.
      - name: low
        data_type: double
        description: Lower end of its 95% interval.
      - name: high
        data_type: double
        description: Upper end of that interval.
      - name: coverage
        data_type: double
        description: The share whose cost lay within their 90% interval.
