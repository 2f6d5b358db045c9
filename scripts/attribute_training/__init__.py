"""Builds the models in `core/pageglean/attributes/models`."""
