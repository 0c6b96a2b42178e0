"""Each member's cost in the next 12 months."""
