"""The edges of a build on Spark. The SQL, the reader and the statistics are the usual ones."""

import warnings

# Printed on import. Only xgboost.spark and one function of ours pass through pandas.
warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
