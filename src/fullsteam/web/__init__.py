"""The browser table: a server that knows the rules, and `static/`, which knows none."""
