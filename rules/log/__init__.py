"""The append-only log that is a game, and all that follows from it: state, Undo and mends."""
