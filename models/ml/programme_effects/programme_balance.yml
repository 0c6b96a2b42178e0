models:
  - name: programme_balance
    description: One row per programme and feature, with how far apart the two groups are.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [programme, family, name]}}
    columns:
      - name: programme
        data_type: string
        description: Its name in lower case, with (trial) added for the rows that have an arm.
      - name: family
        data_type: string
        description: >-
          As in marts.patient_code_features; summary for a column of marts.patient_features; or
          stratum.
      - name: name
        data_type: string
        description: The code, or the column.
      - name: enrolled_mean
        data_type: double
        description: For a measurement or a time since something, among those who have it.
      - name: compared_mean
        data_type: double
        description: The same for those compared, weighted.
      - name: difference_before
        data_type: double
        description: >-
          In standard deviations, between the enrolled and the sample drawn to be like them.
      - name: difference_after
        data_type: double
        description: The same after weighting. Under 0.1 either way is the usual guide.
