"""One table file of the user's, made ready for `average`, `check-model` and `decide`."""
