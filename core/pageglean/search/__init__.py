"""What a search means: its words, their other spellings, its dates, and the passage it found."""
