"""What goes on paper, or reads like it."""
