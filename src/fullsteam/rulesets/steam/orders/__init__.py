"""What a seat is asked, and how its answer is read, judged and handed to the rules."""
