"""Reading and checking the host's settings, and what goes into the log."""
