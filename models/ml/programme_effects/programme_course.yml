models:
  - name: programme_course
    description: One row per programme, outcome and quarter, with both groups' means.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [programme, outcome, quarter]}}
    columns:
      - name: programme
        data_type: string
        description: Its name in lower case, with (trial) added for the rows that have an arm.
      - name: outcome
        data_type: string
        description: cost (charges and prescriptions), admission or emergency (numbers of each).
      - name: quarter
        data_type: bigint
        description: From -4 to -1 before the start, and from 1 to 4 after it.
      - name: enrolled_mean
        data_type: double
        description: For each person and whole quarter.
      - name: compared_mean
        data_type: double
        description: The same for those compared, weighted. Some of them enrol later.
