"""What the solver has to say: hints, the calculator, reviews and replays."""
