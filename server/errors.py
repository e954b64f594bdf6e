"""Failures whose messages are written for the people playing."""


class AppError(Exception):
    pass


class StorageError(AppError):
    pass


class MissingError(AppError):
    pass


class StaleError(AppError):
    """It changed after the writer last saw it."""

    def __init__(self, what: str = "the game") -> None:
        super().__init__(f"{what} has just changed, so that was not done; look again")
