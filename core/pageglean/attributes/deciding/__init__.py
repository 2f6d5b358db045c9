"""The facts that people decide on: the one price to pay, the rating, the bedrooms."""
