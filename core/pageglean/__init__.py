"""Attributes, keywords, similarity and topics of web pages. No database, browser or printing."""
