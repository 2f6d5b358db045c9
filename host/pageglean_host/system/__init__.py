"""Folders, the clock, the log, errors and processes."""
