"""Refusals. Each message is a sentence that can be shown to players as it is."""


class RuleError(ValueError):
    pass


class MalformedError(RuleError):
    """Not a move, player or record line at all."""


class IllegalMoveError(RuleError):
    """A well-formed move that the rules do not allow now."""
