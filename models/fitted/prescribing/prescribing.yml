models:
  - name: fit_prescribing
    description: One row, with the stored prescribing model and its metrics.

  - name: score_prescribing
    description: One row per scored visit, level and one of its likeliest drugs.
