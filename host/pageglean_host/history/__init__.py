"""What happens to the history as a whole: recording, rereading, searching and forgetting."""
