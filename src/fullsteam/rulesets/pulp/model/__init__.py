"""The shapes of Pulp Flying, and plain facts about them."""
