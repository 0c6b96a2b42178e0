models:
  - name: risk_examples
    description: >-
      One row per outcome, patient and cut-off date that a risk model learns from or scores. Its
      features are in marts.patient_features and marts.patient_code_features.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [outcome, patient_id, as_of]}}
    columns:
      - name: outcome
        data_type: string
        description: What is predicted.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: as_of
        data_type: date
        description: The cut-off date. Features know nothing later.
      - name: ends
        data_type: date
        description: The last day on which the outcome counts.
      - name: year_end
        data_type: date
        description: The last day of the year of data that the cut-off falls in.
      - name: person_key
        data_type: string
        description: A hash of the patient, from which random splits are drawn.
      - name: age
        data_type: integer
        description: Age at the cut-off.
      - name: sex
        data_type: string
        description: The patient's sex, where known.
      - name: is_scored
        data_type: boolean
        description: Whether the build publishes a score for the row.
      - name: label
        data_type: boolean
        description: Whether the outcome happened. Null when that is unknown or not learnt from.
      - name: days_observed
        data_type: integer
        description: Days from the cut-off to the outcome, death, leaving cover or the horizon's end.
      - name: is_censored
        data_type: boolean
        description: Whether the patient left cover before the outcome was settled.
      - name: label_non_birth
        data_type: boolean
        description: As label, but for admission a stay for childbirth does not count.
      - name: label_first_year
        data_type: boolean
        description: >-
          For a horizon of over a year, label_non_birth within 12 months, from which the yearly
          hazard is learnt. A row that has only this label ends then.
      - name: history_months
        data_type: integer
        description: Whole months of unbroken cover in the data up to the cut-off, at most 36.
