"""Bringing pages in from files, and writing the store out to one."""
