"""The shapes of options, scenarios and states, and plain facts about them."""
