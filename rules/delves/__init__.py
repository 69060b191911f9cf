"""A dungeon with no GM: its rooms, its forks and how hard its foes are."""
