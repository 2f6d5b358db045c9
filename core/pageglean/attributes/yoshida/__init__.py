"""Yoshida's hidden Markov model, as published."""
