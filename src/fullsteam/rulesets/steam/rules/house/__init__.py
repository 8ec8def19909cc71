"""Our own small hunt, which stands in for the book that the author's rules are an add-on to."""
