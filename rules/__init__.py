"""The games as pure functions over immutable values. Knows no Discord and no SQL."""
