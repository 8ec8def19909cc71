"""Every judgement of what is a good move."""
