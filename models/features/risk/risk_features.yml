models:
  - name: int_listed_diagnoses
    description: One row per diagnosis and list in the settings that names its code.

  - name: int_risk_candidates
    description: One row per outcome and snapshot, with the cohort rule that leaves it out, if any.

  - name: int_earlier_scores
    description: One row per outcome, as_of and person of the scores published before this build.

  - name: int_outcome_labels
    description: One row per outcome, patient and horizon, with what happened in it.

  - name: int_risk_examples
    description: One row per outcome and snapshot to learn from or to score.

  - name: int_judged_scores
    description: One row per earlier published score whose outcome is now known.
