"""Whether a programme changed the costs and care of those who were enrolled."""
