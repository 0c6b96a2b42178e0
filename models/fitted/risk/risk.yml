models:
  - name: fit_risk
    description: One row per risk task, with its stored model and nested findings.

  - name: score_risk
    description: One row per outcome and snapshot scored, with nested top factors.

  - name: score_history
    description: One row per metric of earlier published scores.

  - name: int_risk_reasons
    description: One row per score and top factor, in words.

  - name: int_risk_scores
    description: One row per outcome and snapshot scored, with its rank, tier and flag.
