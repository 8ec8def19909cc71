"""What each seat is asked, and how its answer is read and handed to the rules."""
