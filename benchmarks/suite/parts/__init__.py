"""Each part has `cases`, and `prepare` for its inputs. Its docstring heads its tables."""
