models:
  - name: readmission_risk
    description: >-
      One row per stay from which the patient was discharged alive by as_of. A discharge that the
      model learnt from is scored by the fits that never saw its patient.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [visit_id]}}
    columns:
      - name: visit_id
        data_type: string
        description: The stay.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: discharge_date
        data_type: date
        description: The day scored at.
      - name: probability
        data_type: double
        description: Calibrated chance that another stay starts in the next 30 days.
      - name: is_high_risk
        data_type: boolean
        description: >-
          At or above the threshold that keeps the limit on missed events, or within the capacity if
          one is set.
      - name: percentile
        data_type: double
        description: Percentage of those scored whose risk is no higher.
      - name: tier
        data_type: string
        description: very high (top 1%), high (top 5%), raised (top 20%) or usual.
      - name: reasons
        data_type: string
        description: >-
          What the stay was for, then up to three recorded factors that raise the risk most. They
          are associations, not causes.
      - name: admitted_for
        data_type: string
        description: The category of the stay's first diagnosis; null if it has none.
