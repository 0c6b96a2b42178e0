"""Which measurements are worth their price."""
