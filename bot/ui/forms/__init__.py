"""Each form, beside the struct that its answers are read into."""
