models:
  - name: worklist
    description: >-
      One row per outcome and patient in its top 5%, or within risk.capacity, who is alive and
      covered at as_of. For readmission these are the top discharges that were under 30 days ago and
      are not yet back.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [outcome, patient_id]}}
    columns:
      - name: outcome
        data_type: string
        description: What is predicted.
      - name: priority
        data_type: bigint
        description: 1 for the outcome's highest probability_non_birth.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: scored_on
        data_type: date
        description: as_of, or the day of discharge for readmission.
      - name: probability
        data_type: double
        description: Chance of the outcome within its horizon, counted from scored_on.
      - name: tier
        data_type: string
        description: >-
          By probability_non_birth: very high (top 1%), high (top 5%), raised (top 20%) or usual.
      - name: reasons
        data_type: string
        description: >-
          Up to three recorded factors that raise the risk most. They are associations, not causes.
      - name: age
        data_type: integer
        description: Whole years lived at as_of.
      - name: sex
        data_type: string
        description: female, male or other; null when missing.
      - name: usual_provider_id
        data_type: string
        description: >-
          The clinician with most of their outpatient visits in the last 12 months; the latest in a
          tie.
      - name: last_visit_date
        data_type: date
        description: Start of their latest encounter.
      - name: is_in_hospital
        data_type: boolean
        description: Whether a stay was under way at as_of.
      - name: admissions_12m
        data_type: integer
        description: Stays that started in the last 12 months.
      - name: emergency_visits_12m
        data_type: integer
        description: Emergency visits in the last 12 months.
      - name: charlson_index
        data_type: integer
        description: Charlson index of the last 36 months' diagnoses.
      - name: probability_non_birth
        data_type: double
        description: As probability, but for admission a stay for childbirth does not count.
      - name: conditions
        data_type: string
        description: >-
          Their chronic conditions in the last 36 months' ICD diagnoses, gravest first; null if
          none.
      - name: last_stay_date
        data_type: date
        description: Start of their latest stay.
      - name: last_stay_for
        data_type: string
        description: The category of that stay's first diagnosis.
      - name: expected_cost
        data_type: decimal(18, 2)
        description: Their expected cost in the next 12 months; null where the data has no costs.
