"""The practice table: the same bot in a local browser page, with no token."""
