"""Best play for the average score, and what rests on it. NumPy, no Django."""
