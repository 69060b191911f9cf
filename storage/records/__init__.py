"""One store for each kind of record, bound to a space or a table."""
