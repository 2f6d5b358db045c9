"""Attributes and their values, after Yoshida."""
