"""A safari as something to look at: on a screen, and on paper."""
