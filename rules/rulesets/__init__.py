"""What a game is made of, how its file is read, and the two games that come with the bot."""
