models:
  - name: fit_costs
    description: One row, with the stored cost model and its nested findings.

  - name: score_costs
    description: One row per stay with a cost, with what it should have cost.
