"""Comparing stored pages, and finding them by their facts."""
