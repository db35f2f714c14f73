"""What the solver and the dice have to say: advice, reviews, replays and face counts."""
