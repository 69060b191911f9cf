"""Dice notation: `parser` reads it whole or refuses it, and `roller` throws the dice."""
