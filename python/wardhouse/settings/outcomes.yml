# The shipped outcomes, written as they would be under `outcomes:` in wardhouse.yml.
admission:
  event: {setting: inpatient}

readmission:
  event: {setting: inpatient}
  horizon_months: 1

unplanned_admission:
  event: {setting: inpatient, admission_type: unplanned}

avoidable_admission:
  event: {setting: inpatient, avoidable: true}
  eligible: {min_age: 18}

emergency:
  event: {setting: emergency}

high_cost:
  event: {cost_percentile: 90}

death:
  event: {death: true}

diabetes:
  event:
    diagnoses: &diabetes [
      "icd9:250", "icd10:E08", "icd10:E09", "icd10:E10", "icd10:E11", "icd10:E12", "icd10:E13",
      "icd10:E14", "snomed:44054006", "snomed:46635009", "snomed:73211009",
    ]
  horizon_months: 60
  eligible: {min_age: 18, without_diagnoses: *diabetes}
  learner: averaging
