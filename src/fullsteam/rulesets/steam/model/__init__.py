"""The shapes of a safari, and plain facts about them."""
