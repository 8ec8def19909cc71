"""What a seat is asked, and how its answers are read, judged and handed to the rules."""
