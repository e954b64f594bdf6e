"""Failures whose messages are written for the people playing."""


class AppError(Exception):
    pass


class StorageError(AppError):
    pass


class MissingError(AppError):
    pass


class StaleError(AppError):
    """The game changed after the writer last saw it."""

    def __init__(self) -> None:
        super().__init__("the game has just changed, so that was not done; look again")
