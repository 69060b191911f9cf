"""Rolls, fights, Fix and the odds."""
