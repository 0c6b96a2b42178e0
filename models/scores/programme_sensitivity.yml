models:
  - name: programme_sensitivity
    description: One row per input of the programme, moved while the others stay at their means.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [assumption]}}
    columns:
      - name: assumption
        data_type: string
        description: >-
          A key of the programme, or risk_level, which is true over scored risk among the enrolled.
      - name: source
        data_type: string
        description: data or your assumption; for the effect, also measured or trial.
      - name: value
        data_type: double
        description: The value used.
      - name: low
        data_type: double
        description: Its 2.5% point, or a quarter less if it was given as one number.
      - name: high
        data_type: double
        description: Its 97.5% point, or a quarter more.
      - name: break_even
        data_type: double
        description: The value at which enrolling the same patients nets 0; null if there is none.
      - name: net_benefit_at_low
        data_type: double
        description: The net benefit of enrolling the same patients, were it low.
      - name: net_benefit_at_high
        data_type: double
        description: The same, were it high.
      - name: enrolled_at_low
        data_type: bigint
        description: How many would be enrolled, were it known to be low.
      - name: enrolled_at_high
        data_type: bigint
        description: The same, were it known to be high.
