"""An interaction's way from Discord, through an action, to its reply."""
