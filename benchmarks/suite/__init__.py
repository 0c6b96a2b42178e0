"""What benchmarks/run.py runs."""
