"""Checking the store, and recovering a damaged one."""
