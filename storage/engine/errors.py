"""How storage fails."""


class StorageError(Exception):
    """The database could not be used, and nothing was changed. The text is for the operator."""
