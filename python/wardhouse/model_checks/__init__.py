"""The checks that every build runs on its models."""
