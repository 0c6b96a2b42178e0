models:
  - name: patient_risk
    description: One row per outcome and eligible patient alive and covered at as_of.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [outcome, patient_id]}}
    columns:
      - name: outcome
        data_type: string
        description: What is predicted; admission by default.
      - name: patient_id
        data_type: string
        description: The patient.
      - name: as_of
        data_type: date
        description: The date scored at.
      - name: horizon_months
        data_type: integer
        description: The months after as_of that the probability covers.
      - name: probability
        data_type: double
        description: Calibrated chance of the outcome within the horizon.
      - name: probability_non_birth
        data_type: double
        description: >-
          For stays, the chance of one that is not for childbirth. The worklist and
          programmes rank by it. For other outcomes it equals probability.
      - name: is_high_risk
        data_type: boolean
        description: >-
          At or above the threshold that keeps the limit on missed events, or within the capacity if
          one is set.
      - name: risk_rank
        data_type: bigint
        description: 1 for the outcome's highest risk.
      - name: percentile
        data_type: double
        description: Percentage of those scored whose risk is no higher.
      - name: tier
        data_type: string
        description: very high (top 1%), high (top 5%), raised (top 20%) or usual.
      - name: reasons
        data_type: string
        description: >-
          Up to three recorded factors that raise the risk most, strongest first, with the names and
          dates of the records behind them. They are associations, not causes.
      - name: model
        data_type: string
        description: The learner that gave the score.
