models:
  - name: programme
    description: >-
      One row for the programme in the settings; none without one. Every figure rests on its effect,
      whether assumed or measured.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [programme]}}
    columns:
      - name: programme
        data_type: string
        description: Its name.
      - name: outcome
        data_type: string
        description: What it is meant to prevent.
      - name: status
        data_type: string
        description: appraised or skipped.
      - name: message
        data_type: string
        description: What to know before trusting the figures, or why it was skipped.
      - name: patients
        data_type: bigint
        description: Patients scored.
      - name: enrolled
        data_type: bigint
        description: Those to enrol.
      - name: effect
        data_type: double
        description: The mean share of events prevented.
      - name: cost_per_patient
        data_type: double
        description: The mean cost of enrolling one patient.
      - name: event_cost
        data_type: double
        description: >-
          The mean cost of the events of an enrolled patient who has any, from the data unless the
          settings give it.
      - name: break_even_risk
        data_type: double
        description: At that cost, enrolling pays above this risk; null if it does no good.
      - name: budget
        data_type: double
        description: The most to spend; null if there is no limit.
      - name: total_cost
        data_type: double
        description: The expected cost of enrolling them.
      - name: expected_events
        data_type: double
        description: How many of them would have the outcome without the programme.
      - name: events_prevented
        data_type: double
        description: How many of those it is expected to spare.
      - name: net_benefit
        data_type: double
        description: The expected worth of the events prevented, less total_cost.
      - name: net_benefit_low
        data_type: double
        description: >-
          Lower end of its 95% interval, from the uncertain assumptions, event cost and calibration.
      - name: net_benefit_high
        data_type: double
        description: Upper end of that interval.
      - name: probability_pays
        data_type: double
        description: The chance that the net benefit is above 0; null if nobody is enrolled.
      - name: value_of_information
        data_type: double
        description: >-
          What it would be worth to know every uncertain input before choosing whom to enrol.
      - name: effect_source
        data_type: string
        description: your assumption; measured, on those enrolled so far; or trial.
      - name: effect_low
        data_type: double
        description: The low end of the effect's 95% interval.
      - name: effect_high
        data_type: double
        description: The high end.
      - name: value_of_knowing_effect
        data_type: double
        description: What knowing the effect exactly would add to one year's net benefit.
      - name: value_of_trial
        data_type: double
        description: >-
          What a year's trial on the enrolled would add to it, with the `holdout` share or else 20%
          held out. Null if nobody would be enrolled even at effect_high.
