"""Find the labels that a page shows, and how far the value of each goes."""
