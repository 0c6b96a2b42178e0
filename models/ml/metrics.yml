models:
  - name: metrics
    description: One row per task, model, split and metric.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key: {arguments: {columns: [task, model, split, metric]}}
    columns:
      - name: task
        data_type: string
        description: The task; for a risk model, its outcome.
      - name: model
        data_type: string
        description: >-
          The learner. The one in use is named in ml.models; the others are there for comparison.
      - name: split
        data_type: string
        description: >-
          test (unseen by a model fitted without it), cross_validation (out of fold), external (new
          data, with --models), or published and a date (scores of that as_of, against what then
          happened).
      - name: metric
        data_type: string
        description: >-
          rows, events, event_rate, auc, average_precision, brier, calibration_slope,
          observed_expected, fpr_at_miss_limit (on the ROC curve), and for the flag: missed_share,
          false_positive_rate, precision and flagged_share. For the worklist, which counts no stay
          for childbirth: listed_share, listed_precision, listed_caught_share, auc_non_birth and
          observed_expected_non_birth. For prescribing: those of
          ml.prescribing_metrics, for all ages at the main level.
          For stay_cost: r2_log (of typical_cost),
          r2_log_expected, r2, mean_absolute_error, observed_expected, coverage and flagged_share.
          For patient_cost: rows, r2_capped, r2, cumming, mean_absolute_error, observed_expected and
          coverage.
      - name: value
        data_type: double
        description: The metric.
      - name: low
        data_type: double
        description: >-
          Lower end of its 95% bootstrap interval, which for a risk model's shares is never narrower
          than the exact one; null for a count.
      - name: high
        data_type: double
        description: Upper end of that interval.
