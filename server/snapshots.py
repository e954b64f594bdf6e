"""One photo for each throw, where there is no live camera."""

import io

from pydantic import BaseModel

from rules.dice import Faces, count_dice, without
from rules.errors import IllegalMoveError
from rules.scene import Scene, faces_of
from server.match import Match
from server.scenes import Sighting, seen_die
from vision.finder import Finder, resized
from vision.photos import open_photo, to_jpeg

KEPT_PX = 1600


class Outcome(BaseModel):
    faces: Faces
    doubt: str  # why the throw was not entered; empty if it was


def take(finder: Finder, file: bytes) -> Sighting:
    picture = open_photo(io.BytesIO(file))
    reading = finder.read(picture)
    dice = tuple(seen_die(die, picture, track) for track, die in enumerate(reading.dice, start=1))
    kept = resized(picture, min(1, KEPT_PX / max(picture.shape)))
    scene = Scene(0, dice, doubtful=tuple(die.face for die in reading.doubtful))
    return Sighting(scene, to_jpeg(kept, 85), "a photo")


def enter(match: Match, snapshot: Sighting) -> Outcome:
    """A doubtful throw is left to a person, whose entry then has this photo as its picture."""
    setup, scene = match.book.setup, snapshot.scene
    board = setup.board(match.umpire.position)
    if not board.throw:
        raise IllegalMoveError("no throw is due yet")
    faces, beside = faces_of(scene.dice), setup.lying_beside_throw(match.book.game)
    if len(faces) == board.dice_to_throw + len(beside):
        faces = without(faces, beside)
    match.umpire.note(snapshot)
    if len(faces) != (due := board.dice_to_throw or len(faces)):
        doubt = f"I see {count_dice(len(scene.dice))}, and {due} should be thrown."
        return Outcome(faces=faces if len(faces) < due else (), doubt=doubt)
    uncounted = not board.dice_to_throw and (scene.doubtful or not faces)
    if uncounted or not all(die.sure for die in scene.dice):
        return Outcome(faces=faces, doubt="I am not sure of these. Please check them.")
    match.play(setup.moves.validate_python({"kind": board.throw, "faces": faces}))
    return Outcome(faces=faces, doubt="")
