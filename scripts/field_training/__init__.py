"""What `train_fields.py` learns from."""
