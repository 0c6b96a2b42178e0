models:
  - name: programme_effects
    description: One row per programme and outcome, with its measured effect or why there is none.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [programme, outcome]}}
    columns:
      - name: programme
        data_type: string
        description: Its name in lower case, with (trial) added for the rows that have an arm.
      - name: outcome
        data_type: string
        description: cost (charges and prescriptions), admission or emergency (numbers of each).
      - name: design
        data_type: string
        description: observational, or trial.
      - name: status
        data_type: string
        description: estimated, or withheld.
      - name: message
        data_type: string
        description: The finding in plain words, or why there is none.
      - name: enrolled
        data_type: bigint
        description: Enrollees whom the row describes. ml.programme_attrition has the rest.
      - name: compared
        data_type: bigint
        description: People whom they are compared with, each counted once.
      - name: estimate
        data_type: double
        description: The mean change for an enrollee over 12 months; null if withheld.
      - name: low
        data_type: double
        description: The low end of its 95% interval.
      - name: high
        data_type: double
        description: The high end.
      - name: relative_change
        data_type: double
        description: As a share of mean_without; -0.3 is 30% less.
      - name: relative_low
        data_type: double
        description: The low end of its 95% interval.
      - name: relative_high
        data_type: double
        description: The high end.
      - name: mean_without
        data_type: double
        description: What an enrollee would have had without the programme.
      - name: mean_before
        data_type: double
        description: The enrolled's own mean in the year before.
      - name: mean_after
        data_type: double
        description: Their mean in the year after.
      - name: naive_change
        data_type: double
        description: >-
          After less before. It is not an effect, since people are enrolled at their worst.
      - name: year_before
        data_type: double
        description: The same estimate on the year before enrolment, which should be near 0.
      - name: year_before_low
        data_type: double
        description: The low end of its 95% interval.
      - name: year_before_high
        data_type: double
        description: The high end.
      - name: largest_imbalance
        data_type: double
        description: The largest standardised difference in any feature, after weighting.
      - name: effective_compared
        data_type: double
        description: How many people of equal weight those compared are worth.
      - name: later_enrolled_share
        data_type: double
        description: >-
          Of the compared group's outcome, the share that came after they had enrolled too.
      - name: e_value
        data_type: double
        description: >-
          The least ratio that a hidden cause would need, with both enrolment and the outcome, to
          explain the estimate away.
      - name: e_value_interval
        data_type: double
        description: The same, to bring no effect into the interval; 1 if it is there already.
      - name: died_share
        data_type: double
        description: Of the enrolled, within the 12 months.
      - name: died_share_compared
        data_type: double
        description: Of those compared, weighted.
      - name: enrolled_needed
        data_type: bigint
        description: If withheld for too few people, about how many enrolled it would take.
