"""What the store learns about attributes from the pages in it."""
