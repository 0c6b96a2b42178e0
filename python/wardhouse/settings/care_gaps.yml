# The shipped care gaps, written as they would be under `care_gaps:` in wardhouse.yml.
# The codes are model-labelled. Those with no system are CPT or HCPCS.
hba1c:
  description: HbA1c test
  eligible:
    min_age: 18
    max_age: 75
    diagnoses: &diabetes [
      "icd9:250", "icd10:E10", "icd10:E11", "icd10:E12", "icd10:E13", "icd10:E14",
      "snomed:44054006", "snomed:46635009", "snomed:73211009",
    ]
  due:
    procedures: [83036, 83037, 3044F, 3045F, 3046F, 3051F, 3052F, "snomed:43396009"]
    measurements: [
      hba1c, a1c, glycated hemoglobin, glycated haemoglobin, glycohemoglobin, 4548-4, 17856-6,
    ]
  every_months: 12

kidney_test:
  description: Urine albumin test
  eligible:
    min_age: 18
    max_age: 85
    diagnoses: *diabetes
    # End-stage kidney disease and dialysis.
    without_diagnoses: ["icd9:5856", "icd9:V451", "icd10:N186", "icd10:Z992", "snomed:46177005"]
  due:
    procedures: [82042, 82043, 82044, 3060F, 3061F, 3062F]
    measurements: [microalbumin, albumin creatinine, urine albumin, uacr, 9318-7, 14959-1]
  every_months: 12

mammogram:
  description: Mammogram
  eligible:
    sex: female
    min_age: 52
    max_age: 74
    # Both breasts removed.
    without_diagnoses: ["icd10:Z9013"]
    without_procedures: ["icd10:0HTV", "icd9:8542", "icd9:8544", "icd9:8546", "icd9:8548"]
  due:
    procedures: [
      77055, 77056, 77057, 77061, 77062, 77063, 77065, 77066, 77067, G0202, G0204, G0206,
      "icd9:8736", "icd9:8737", "icd10:BH00", "icd10:BH01", "icd10:BH02",
      "snomed:71651007", "snomed:24623002", "snomed:241055006",
    ]
  every_months: 27
