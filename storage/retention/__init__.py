"""Getting data out, and making it go away."""
