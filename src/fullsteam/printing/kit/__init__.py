"""The paper kit: Python works out what goes where, and the Typst `templates` set it in type."""
