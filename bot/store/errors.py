"""What can go wrong with stored data."""


class StoreError(Exception):
    """The database cannot be read or written. Nothing was changed."""


class UnreadableGame(StoreError):
    """A saved game is damaged, or comes from a newer release."""


class InUse(StoreError):
    """Another process has the database."""
