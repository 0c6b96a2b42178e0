models:
  - name: programme_sizes
    description: >-
      One row per size of the programme that was valued, filled in order of priority; none without
      a programme.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [enrolled]}}
    columns:
      - name: enrolled
        data_type: bigint
        description: The size.
      - name: is_chosen
        data_type: boolean
        description: Whether it is the size in scores.programme.
      - name: is_best
        data_type: boolean
        description: Whether it holds just those who are expected to pay, whatever the budget.
      - name: total_cost
        data_type: double
        description: The expected cost of enrolling them.
      - name: events_prevented
        data_type: double
        description: How many of them it is expected to spare the outcome.
      - name: net_benefit
        data_type: double
        description: The expected worth of the events prevented, less total_cost.
      - name: net_benefit_low
        data_type: double
        description: >-
          Lower end of its 95% interval. The risks are taken to be as uncertain as at the chosen size.
      - name: net_benefit_high
        data_type: double
        description: Upper end of that interval.
