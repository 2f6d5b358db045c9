"""The one SQLite file that holds everything."""
