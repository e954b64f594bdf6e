"""The dice thrown in a game and in all games, put to the test."""

from collections import defaultdict
from contextlib import suppress

from rules.fairness import Fairness, fairness, thrown_faces
from server.errors import StorageError
from server.storage.archive import Archive
from server.storage.stored_game import StoredGame


def of_game(archive: Archive, game: int) -> dict[str, Fairness]:
    """All of it first, and then each player's throws."""
    book, faces = StoredGame(archive, game), defaultdict[str, list[int]](list)
    for step in book.steps:
        faces[f"Thrown by {step.before.player}"] += thrown_faces([step.move])
    each = faces if len(book.setup.players) > 1 else {}
    whole = {"This game": thrown_faces(book.moves.values()), **each}
    return {name: fairness(thrown) for name, thrown in whole.items()}


def of_all_games(archive: Archive) -> Fairness:
    """Without demos, and with a game that was imported again counted once."""
    games = set[tuple[int, ...]]()
    for game in archive.games():
        with suppress(StorageError):
            if not (book := StoredGame(archive, game)).setup.demo:
                games.add(tuple(thrown_faces(book.moves.values())))
    return fairness([face for faces in games for face in faces])
