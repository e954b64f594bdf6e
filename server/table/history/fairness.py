"""The dice thrown in a game and in all games, put to the test."""

from collections import defaultdict

from rules.dice import FACES
from rules.fairness import Fairness, face_counts, fairness, thrown_faces
from rules.phrases import Words, _
from server.storage.archive import Archive
from server.storage.stored_game import StoredGame
from server.storage.summaries import summaries


class Tested(Fairness):
    title: Words  # its key, in the table's language


def tested(archive: Archive, game: int | None) -> dict[str, Tested]:
    found = (of_game(archive, game) if game else {}) | {_("All games"): of_all_games(archive)}
    return {title: Tested(title=title, **vars(own)) for title, own in found.items()}


def of_game(archive: Archive, game: int) -> dict[str, Fairness]:
    """All of it first, and then each player's throws."""
    book, faces = StoredGame(archive, game), defaultdict[str, list[int]](list)
    for step in book.steps:
        faces[_("Thrown by {name}", name=step.before.player)] += thrown_faces([step.move])
    each = faces if len(book.setup.players) > 1 else {}
    whole = {_("This game"): thrown_faces(book.moves.values()), **each}
    return {name: fairness(face_counts(thrown)) for name, thrown in whole.items()}


def of_all_games(archive: Archive) -> Fairness:
    """Without demos and films, and with a game that was imported again counted once."""
    games = {s.throws_digest: s.face_counts for *_, s in summaries(archive) if s.live}
    return fairness([sum(counts[face - 1] for counts in games.values()) for face in FACES])
