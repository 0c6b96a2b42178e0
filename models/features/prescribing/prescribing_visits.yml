models:
  - name: prescribing_visits
    description: One row per encounter that the prescribing model learns from or scores.
    config:
      schema: ml
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id]}}
    columns:
      - name: visit_id
        data_type: string
        description: The encounter.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: person_key
        data_type: string
        description: A hash of the patient, from which samples and splits are drawn.
      - name: provider_id
        data_type: string
        description: The doctor, whose earlier prescriptions are in ml.prescribing_habits.
      - name: start_date
        data_type: date
        description: The day that it started.
      - name: age
        data_type: integer
        description: Age on that day.
      - name: sex
        data_type: string
        description: The patient's sex, where known.
      - name: specialty
        data_type: string
        description: The doctor's specialty.
      - name: setting
        data_type: string
        description: outpatient, emergency, inpatient or other.
      - name: season
        data_type: string
        description: winter, spring, summer or autumn.
      - name: visit_type
        data_type: string
        description: first or repeat.
      - name: visit_number
        data_type: bigint
        description: The patient's visits so far, this one included.
      - name: is_scored
        data_type: boolean
        description: Whether it started in the 12 months up to as_of.
      - name: is_labelled
        data_type: boolean
        description: Whether its drugs are known. It ended by as_of, in data that has prescriptions.
      - name: is_learnt_from
        data_type: boolean
        description: Whether it is in the training sample, which is drawn from the last 36 months.
