"""The dice thrown in a game and in all games, put to the test."""

from collections import defaultdict
from contextlib import suppress

from rules.fairness import Fairness, fairness, thrown_faces
from rules.mending import play_through
from server.errors import StorageError
from server.logbook import Logbook
from server.storage.store import Store


def of_game(book: Logbook) -> dict[str, Fairness]:
    """All of it first, and then each player's throws."""
    faces = defaultdict[str, list[int]](list)
    for step in play_through(book.setup.start(), book.moves, {}):
        faces[f"Thrown by {step.before.player}"] += thrown_faces([step.move])
    each = faces if len(book.setup.players) > 1 else {}
    whole = {"This game": thrown_faces(book.moves.values()), **each}
    return {name: fairness(thrown) for name, thrown in whole.items()}


def of_all_games(store: Store) -> Fairness:
    """Without demos, and with a game that was imported again counted once."""
    games = set[tuple[int, ...]]()
    for game in store.games():
        with suppress(StorageError):
            if not (book := Logbook(store, game)).setup.demo:
                games.add(tuple(thrown_faces(book.moves.values())))
    return fairness([face for faces in games for face in faces])
