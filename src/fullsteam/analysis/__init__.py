"""Questions about the rules rather than about one game."""
