models:
  - name: patient_decisions
    description: >-
      One row per patient scored for the programme's outcome; none without a programme in the
      settings.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: outcome
        data_type: string
        description: What the programme is meant to prevent.
      - name: as_of
        data_type: date
        description: The date scored at.
      - name: probability
        data_type: double
        description: The patient's scored risk without the programme, leaving out childbirth.
      - name: calibrated_probability
        data_type: double
        description: That risk as held-out outcomes correct it. The decision rests on this one.
      - name: event_cost
        data_type: double
        description: What the patient's events in the horizon should cost in all, if they have any.
      - name: risk_rank
        data_type: bigint
        description: As in scores.patient_risk.
      - name: priority
        data_type: bigint
        description: 1 for the patient with the most at stake. Places are filled in this order.
      - name: action
        data_type: string
        description: enrol, usual care or, with the `holdout` setting, hold out.
      - name: reason
        data_type: string
        description: expected to pay, over budget, or not expected to pay.
      - name: expected_net_benefit
        data_type: double
        description: Of enrolling the patient, against usual care, whichever the action is.
      - name: assumed_effect
        data_type: double
        description: The share of events prevented; scores.programme says where it comes from.
