"""One table from many pages: quantities, aligned attributes, and conditions on both."""
