"""Work done between requests: regrouping, erasing, limits and rebuilding."""
