"""The full-text index, and finding pages in it."""
