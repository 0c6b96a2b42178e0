"""Risk of an outcome for each patient: training, validation, scores and reasons."""
