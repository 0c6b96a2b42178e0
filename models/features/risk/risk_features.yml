models:
  - name: int_listed_records
    description: One row per diagnosis, procedure or bill line, and outcome's list that names its code.

  - name: int_outcome_events
    description: One row per outcome and time that its event happened.

  - name: int_birth_diagnoses
    description: One row per diagnosis code in the data that is of pregnancy or delivery.

  - name: int_hospital_visits
    description: One row per stay or emergency visit, with what it was for.

  - name: int_reason_evidence
    description: One row per dated record and kind of reason that may name it.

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
