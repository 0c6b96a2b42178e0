"""Statistics for costs, usable alone: fuzzy clusters, ridge fits, intervals and outliers."""
