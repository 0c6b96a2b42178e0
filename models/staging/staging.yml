models:
  - name: stg_patients
    description: >-
      One row per input row of patients, typed, with its status (kept, duplicate or rejected).

  - name: stg_coverage
    description: >-
      One row per input row of coverage, typed, with its status (kept, duplicate or rejected).

  - name: stg_enrolments
    description: >-
      One row per input row of enrolments, typed, with its status (kept, duplicate or rejected).

  - name: stg_visits
    description: >-
      One row per input row of visits, typed, with its status (kept, duplicate or rejected).

  - name: stg_diagnoses
    description: >-
      One row per input row of diagnoses, typed, with its status (kept, duplicate or rejected).

  - name: stg_surgeries
    description: >-
      One row per input row of surgeries, typed, with its status (kept, duplicate or rejected).

  - name: stg_charges
    description: >-
      One row per input row of charges, typed, with its status (kept, duplicate or rejected).

  - name: stg_prescriptions
    description: >-
      One row per input row of prescriptions, typed, with its status (kept, duplicate or rejected).

  - name: stg_measurements
    description: >-
      One row per input row of measurements, typed, with its status (kept, duplicate or rejected).

  - name: stg_patient_keys
    description: One row per patient id that other tables may use, with the person it stands for.
