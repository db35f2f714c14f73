"""What makes the site its host's own: its name, its page and its access code."""
