models:
  - name: patient_features
    description: >-
      One row per patient and cut-off date: as_of and its earlier anniversaries, for everyone alive
      and covered on them, and each day of discharge. Training and scoring both read it, and nothing
      here uses what was unknown on the cut-off.
    config:
      schema: marts
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [patient_id, as_of]}}
    columns:
      - name: patient_id
        data_type: string
        description: The patient.
      - name: as_of
        data_type: date
        description: The cut-off date.
      - name: age
        data_type: integer
        description: Whole years lived.
      - name: is_female
        data_type: integer
        description: 1 for female, 0 for male, otherwise null.
      - name: covered_share
        data_type: double
        description: Share of the last 12 months that was both covered and inside the data.
      - name: visits_12m
        data_type: integer
        description: Encounters that started in the last 12 months.
      - name: visits_6m
        data_type: integer
        description: Encounters in the last 6 months.
      - name: visits_3m
        data_type: integer
        description: Encounters in the last 3 months.
      - name: visits_1m
        data_type: integer
        description: Encounters in the last month.
      - name: outpatient_visits_12m
        data_type: integer
        description: Outpatient visits in the last 12 months.
      - name: outpatient_visits_3m
        data_type: integer
        description: Outpatient visits in the last 3 months.
      - name: emergency_visits_12m
        data_type: integer
        description: Emergency visits in the last 12 months.
      - name: emergency_visits_3m
        data_type: integer
        description: Emergency visits in the last 3 months.
      - name: admissions_12m
        data_type: integer
        description: Stays that started in the last 12 months.
      - name: admissions_3m
        data_type: integer
        description: Stays that started in the last 3 months.
      - name: unplanned_admissions_12m
        data_type: integer
        description: Stays marked unplanned in the last 12 months.
      - name: stays_under_way
        data_type: integer
        description: Stays of the last 12 months that had not ended.
      - name: hospital_days_12m
        data_type: integer
        description: Length of the stays of the last 12 months that had ended.
      - name: active_months_12m
        data_type: integer
        description: Calendar months with an encounter, of the last 12.
      - name: specialties_12m
        data_type: integer
        description: Distinct specialties seen in the last 12 months.
      - name: visit_trend
        data_type: integer
        description: Encounters in the last 6 months, less those in the 6 before.
      - name: days_since_outpatient
        data_type: integer
        description: >-
          Days since the latest outpatient visit began. Null when there was none in the last 12
          months.
      - name: earlier_outpatient_visits
        data_type: integer
        description: >-
          Outpatient visits 13 to 36 months ago. Null when the patient's data does not reach that
          far.
      - name: outpatient_cost_12m
        data_type: decimal(18, 2)
        description: Charges for outpatient visits known in the last 12 months.
      - name: days_since_emergency
        data_type: integer
        description: >-
          Days since the latest emergency visit began. Null when there was none in the last 12
          months.
      - name: earlier_emergency_visits
        data_type: integer
        description: >-
          Emergency visits 13 to 36 months ago. Null when the patient's data does not reach that
          far.
      - name: emergency_cost_12m
        data_type: decimal(18, 2)
        description: Charges for emergency visits known in the last 12 months.
      - name: days_since_inpatient
        data_type: integer
        description: >-
          Days since the latest stay began. Null when there was none in the last 12 months.
      - name: earlier_admissions
        data_type: integer
        description: >-
          Stays 13 to 36 months ago. Null when the patient's data does not reach that far.
      - name: inpatient_cost_12m
        data_type: decimal(18, 2)
        description: Charges for stays known in the last 12 months.
      - name: cost_12m
        data_type: decimal(18, 2)
        description: All charges known in the last 12 months.
      - name: cost_3m
        data_type: decimal(18, 2)
        description: All charges known in the last 3 months.
      - name: patient_share
        data_type: double
        description: The patient's part of cost_12m.
      - name: diagnoses_12m
        data_type: integer
        description: Distinct diagnosis codes in the last 12 months.
      - name: diagnoses_3m
        data_type: integer
        description: Distinct diagnosis codes in the last 3 months.
      - name: new_diagnoses_3m
        data_type: integer
        description: Codes of the last 3 months that the 9 before did not have.
      - name: surgery_days_12m
        data_type: integer
        description: Days with a surgery in the last 12 months.
      - name: prescriptions_12m
        data_type: integer
        description: Prescriptions in the last 12 months.
      - name: drugs_12m
        data_type: integer
        description: Distinct drugs in the last 12 months.
      - name: prescription_cost_12m
        data_type: decimal(18, 2)
        description: Price of those prescriptions.
      - name: prescription_copay_12m
        data_type: decimal(18, 2)
        description: The patient's part of that price.
      - name: unfilled_share
        data_type: double
        description: Share of those prescriptions never collected.
      - name: charlson_index
        data_type: integer
        description: >-
          Charlson index of the last 36 months' diagnoses. Like Elixhauser, null when none of them is
          ICD, or the data has no ICD diagnosis yet.
      - name: elixhauser_index
        data_type: integer
        description: Elixhauser index of the last 36 months' diagnoses.
      - name: elixhauser_count
        data_type: integer
        description: Number of Elixhauser conditions in the last 36 months.
