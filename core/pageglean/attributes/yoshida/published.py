"""The earlier name of `by_words`, until `extraction` has left it."""

from pageglean.attributes.yoshida.by_words import extract_by_words as extract_by_words
