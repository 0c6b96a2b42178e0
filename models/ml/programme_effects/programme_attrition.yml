models:
  - name: programme_attrition
    description: One row per programme and reason, with who was left out of its estimate.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [programme, reason]}}
    columns:
      - name: programme
        data_type: string
        description: Its name in lower case, with (trial) added for the rows that have an arm.
      - name: reason
        data_type: string
        description: Why they were left out, or analysed.
      - name: enrolments
        data_type: bigint
        description: Kept rows of the enrolments table, less those held out of a trial.
