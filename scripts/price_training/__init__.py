"""What the price ranker learns from."""
