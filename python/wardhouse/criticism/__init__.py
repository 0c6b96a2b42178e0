"""Posterior predictive checks of any fitted distribution, with any test quantity."""
