"""`pageglean try`: a throwaway browser profile on sample pages."""
