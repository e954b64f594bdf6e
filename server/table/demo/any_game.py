"""Two made-up players at any game of throwing and setting aside, filmed."""

import random
from collections.abc import Iterator

from rules.dice import FACES, Faces
from rules.interface import ASIDE, Setup, Step, Throw
from vision.render.film import Film, Frames, Piece

SEED = 11  # whose first turns are lively


def script(setup: Setup, seed: int = SEED) -> Iterator[Step]:
    rng, game = random.Random(seed), setup.start()
    while not game.finished:
        if not (move := game.guess() or setup.demo_move(game)):
            due = game.due()[0]
            move = due.move.showing(tuple(rng.choices(FACES, k=due.dice)))
        yield Step(0, move, game, game := game.push(move))


def footage(setup: Setup, seed: int = SEED, start: float = 0) -> Frames:
    film, row = Film(seed), dict[Piece, int]()  # each die's place among those set aside
    film.start = start
    yield from film.wait(1)
    for step in script(setup, seed):
        if isinstance(step.move, Throw):
            yield from film.throw(step.move.faces)
            yield from film.wait(1.2)
        if step.after.turn > step.before.turn or step.after.due():
            goes_on = step.after.turn == step.before.turn
            kept = _showing(step.after.lying()[ASIDE] if goes_on else (), [*row, *film.pieces])
            for piece in (piece for piece in kept if piece not in row):
                row[piece] = min(set(range(len(film.pieces))) - set(row.values()))
                along = row[piece] * 1.7 * film.edge / film.size[0]
                yield from film.slide(piece, film.before_the_hand(0.2 + along, 0.1))
            yield from film.collect([piece for piece in film.pieces if piece not in kept])
            row = {piece: place for piece, place in row.items() if piece in kept}
            if step.after.seat != step.before.seat:
                film.change_sides()
            yield from film.wait(0.2 if goes_on else 0.8)
    yield from film.wait(1)


def _showing(faces: Faces, pieces: list[Piece]) -> list[Piece]:
    """The first of them that show those faces."""
    found: list[Piece] = []
    for face in faces:
        found.append(next(p for p in pieces if p.face == face and p not in found))
    return found
