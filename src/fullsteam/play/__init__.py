"""A game in progress: the match, its save and its journal."""
