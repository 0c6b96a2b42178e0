"""Evaluating predictions: metrics, intervals, calibration, thresholds and drift."""
