"""The lab's findings in words, tables and charts, written once for the terminal, HTML and browser."""
