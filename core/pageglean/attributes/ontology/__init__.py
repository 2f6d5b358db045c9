"""Ontologies: classes of thing, their attributes and their values, learned from tables."""
