"""One module for each chapter of the rulebook, named for the author's heading where there is one."""
