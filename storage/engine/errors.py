"""How storage fails."""


class StorageError(Exception):
    """The database could not be used, and nothing was changed. The text is for the operator."""


class MaybeSaved(StorageError):
    """A commit failed at a point where it may still be found on the disk after a restart."""
