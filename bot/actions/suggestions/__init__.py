"""What autocomplete offers, from the table's game and its live state."""
