models:
  - name: worklist
    description: >-
      One row per outcome and patient in its top 5%, or within risk.capacity, less those known to
      have died or left since as_of. For readmission these are the top discharges that were under 30
      days before as_of and are not yet back.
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
        description: Whole years lived at scored_on.
      - name: sex
        data_type: string
        description: female, male or other; null when missing.
      - name: usual_provider_id
        data_type: string
        description: The clinician that marts.attribution gives them at as_of.
      - name: last_visit_date
        data_type: date
        description: Start of their latest encounter, even after as_of.
      - name: is_in_hospital
        data_type: boolean
        description: Whether a stay was under way on the last day of the data.
      - name: admissions_12m
        data_type: integer
        description: Stays that started in the 12 months to scored_on.
      - name: emergency_visits_12m
        data_type: integer
        description: Emergency visits in those months.
      - name: charlson_index
        data_type: integer
        description: Charlson index of the last 36 months' diagnoses.
      - name: probability_non_birth
        data_type: double
        description: As probability, but a stay for childbirth does not count.
      - name: conditions
        data_type: string
        description: >-
          Their chronic conditions in the last 36 months' ICD diagnoses, gravest first; null if
          none.
      - name: last_stay_date
        data_type: date
        description: Start of their latest stay, even after as_of.
      - name: last_stay_for
        data_type: string
        description: The category of that stay's first diagnosis.
      - name: expected_cost
        data_type: decimal(18, 2)
        description: Their expected cost in the next 12 months; null where the data has no costs.
      - name: later_stays
        data_type: integer
        description: Stays that started after as_of, which the score knows nothing of.
      - name: care_gaps
        data_type: string
        description: Their open care gaps, less those closed since as_of; null if none is known.
      - name: poor_adherence
        data_type: string
        description: >-
          The drug classes whose latest proportion of days covered is under 80%; null if none is
          known.

  - name: int_worklist_news
    description: One row per member at as_of, with later news, open gaps and poor adherence in words.

unit_tests:
  - name: each_patient_is_described_on_their_own_date
    description: Dates are shifted for each patient. c has died, d is held out, and b's discharge is open.
    model: worklist
    given:
      - input: ref('int_risk_scores')
        rows:
          - {outcome: admission, patient_id: c, as_of: 2170-12-31, list_rank: 1, is_listed: true, is_at_discharge: false}
          - {outcome: admission, patient_id: a, as_of: 2130-12-31, list_rank: 2, is_listed: true, is_at_discharge: false}
          - {outcome: admission, patient_id: b, as_of: 2190-12-31, list_rank: 3, is_listed: true, is_at_discharge: false}
          - {outcome: admission, patient_id: d, as_of: 2190-12-31, list_rank: 0, is_listed: true, is_at_discharge: false}
          - {outcome: readmission, patient_id: b, as_of: 2190-12-20, list_rank: 1, is_listed: true, is_at_discharge: true}
      - input: ref('int_worklist_news')
        rows:
          - {patient_id: a, as_of: 2130-12-31, is_gone: false, later_stays: 0}
          - {patient_id: b, as_of: 2190-12-31, is_gone: false, later_stays: 0}
          - {patient_id: c, as_of: 2170-12-31, is_gone: true, later_stays: 0}
          - {patient_id: d, as_of: 2190-12-31, is_gone: false, later_stays: 0}
      - input: ref('int_patients')
        rows:
          - {patient_id: a, birth_date: 2060-01-01}
          - {patient_id: b, birth_date: 2140-12-25}
          - {patient_id: c, birth_date: 2100-01-01}
          - {patient_id: d, birth_date: 2100-01-01}
      - input: ref('patient_features')
        rows:
          - {patient_id: a, as_of: 2129-12-31, admissions_12m: 9}
          - {patient_id: a, as_of: 2130-12-31, admissions_12m: 2}
          - {patient_id: b, as_of: 2190-12-20, admissions_12m: 3}
          - {patient_id: b, as_of: 2190-12-31, admissions_12m: 1}
      - input: ref('int_snapshot_conditions')
        rows:
          - {patient_id: a, as_of: 2129-12-31, scale: elixhauser, condition: mild}
          - {patient_id: a, as_of: 2130-12-31, scale: elixhauser, condition: grave}
          - {patient_id: b, as_of: 2190-12-20, scale: elixhauser, condition: mild}
          - {patient_id: b, as_of: 2190-12-31, scale: elixhauser, condition: mild}
          - {patient_id: b, as_of: 2190-12-31, scale: elixhauser, condition: grave}
      - input: ref('comorbidities')
        rows:
          - {scale: elixhauser, condition: mild, description: Mild, superseded_by: grave}
          - {scale: elixhauser, condition: grave, description: Grave}
      - input: ref('readmission_risk')
        rows: [{visit_id: v, patient_id: b, discharge_date: 2190-12-20}]
      - input: ref('int_encounters')
        rows:
          - {visit_id: v, patient_id: b, setting: inpatient, start_date: 2190-12-15, end_date: 2190-12-20}
      - {input: ref('int_hospital_visits'), rows: []}
      - {input: ref('attribution'), rows: []}
      - {input: ref('patient_cost'), rows: []}
      - input: ref('holdout')
        rows: [{patient_id: a, arm: offered}, {patient_id: d, arm: held_out}]
    expect:
      rows:
        - {outcome: admission, priority: 1, patient_id: a, age: 70, admissions_12m: 2, conditions: Grave}
        - {outcome: admission, priority: 2, patient_id: b, age: 50, admissions_12m: 1, conditions: Grave}
        - {outcome: readmission, priority: 1, patient_id: b, age: 49, admissions_12m: 3, conditions: Mild}
