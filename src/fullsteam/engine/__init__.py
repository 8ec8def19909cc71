"""What a rule set is written with. Nothing here knows any one game."""
