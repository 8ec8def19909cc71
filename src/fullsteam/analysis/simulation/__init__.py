"""Many games between bots: playing them on any number of workers, and what they add up to."""
