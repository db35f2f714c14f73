"""What each server process runs on: its threads, rate limits and metrics."""
