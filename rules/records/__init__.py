"""Game records: the plain-text form of a game, which follows from its description."""
