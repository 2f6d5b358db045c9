"""Keywords, similarity and fuzzy grouping, after Rahman, Chapa and Kabir."""
