"""A character: its sheet and items, how it is made, and its file."""
