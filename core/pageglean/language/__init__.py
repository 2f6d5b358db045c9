"""Words, nouns and synonyms in English and Japanese."""
