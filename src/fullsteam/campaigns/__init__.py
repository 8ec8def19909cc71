"""A party that goes from game to game, with its wounds, losses, trophies and purse."""
