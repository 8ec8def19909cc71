"""A module for each of the author's four headings. The hunt around them, in `house`, is ours."""
