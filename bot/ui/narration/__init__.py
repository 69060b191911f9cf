"""Events in words. Cards, the log and undo all tell them the same way."""
