"""The Discord bot: cogs declare commands, actions play the game, ui tells the result."""
