models:
  - name: fit_patient_cost
    description: One row, with the stored model of next year's cost and its nested findings.

  - name: score_patient_cost
    description: One row per patient covered at as_of, with their expected cost and its factors.

  - name: int_patient_cost_reasons
    description: One row per patient with reasons for their expected cost, in words.
