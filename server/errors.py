"""Failures whose messages are written for the people playing."""

from rules.phrases import _

LONGEST_MESSAGE = 600
STALE_GAME = _("the game has just changed, so that was not done; look again")


def brief(message: str) -> str:
    """A message may quote what it was given, which can be of any length."""
    if len(message) <= LONGEST_MESSAGE:
        return message
    return f"{message[:160]} … {message[-160:]}"


class AppError(Exception):
    pass


class StorageError(AppError):
    pass


class MissingError(AppError):
    pass


class TakenError(AppError):
    """Something else has that name."""


class StaleError(AppError):
    """It changed after the writer last saw it."""

    def __init__(self, message: str = STALE_GAME) -> None:
        super().__init__(message)
