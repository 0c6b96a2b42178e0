"""Learners of outcomes and amounts, in scikit-learn's protocol, and their cross-fitting.

They take a sparse matrix, in which an absent entry is an unrecorded value and a stored zero is a
zero, or a dense one, in which NaN is.
"""
