"""One photo for each throw, where there is no live camera."""

import io
from dataclasses import replace

from pydantic import BaseModel

from rules.dice import Faces
from rules.errors import IllegalMoveError
from rules.games import MOVES
from rules.interface import ASIDE
from rules.phrases import Words, _, ngettext
from rules.referee import Scene, SeenDie
from server.table.play.blanking import PHOTO, QUALITY, area_in_photo
from server.table.play.match import Match
from server.table.play.play_area import area_of
from server.table.play.scenes import Sighting, seen_die
from vision.detection.detector import Detector
from vision.geometry.crops import resized
from vision.media.photos import data_url, open_photo, to_jpeg

KEPT_PX = 1600


class Outcome(BaseModel):
    faces: Faces
    dice: tuple[SeenDie, ...]
    picture: str  # a data URL
    doubt: Words = ""  # why the throw was not entered
    to_check: int = -1  # the index of the face to look at first


def take(detector: Detector, file: bytes) -> Sighting:
    picture = open_photo(io.BytesIO(file))
    reading = detector.read(picture)
    dice = tuple(seen_die(die, picture, track) for track, die in enumerate(reading.dice, start=1))
    kept = resized(picture, min(1, KEPT_PX / max(picture.shape)))
    scene = Scene(0, dice, doubtful=tuple(seen_die(die, picture, 0) for die in reading.doubtful))
    return Sighting(scene, to_jpeg(kept, QUALITY), PHOTO)


def enter(match: Match, snapshot: Sighting) -> Outcome:
    """A doubtful throw is left to a person, whose entry then has this photo as its picture."""
    board, scene = match.referee.board, snapshot.scene
    if not board.throw:
        raise IllegalMoveError(_("no throw is due yet"))
    dice, beside = list(scene.dice), list(match.book.game.lying().get(ASIDE, ()))
    if len(dice) == board.dice_to_throw + len(beside):
        for face in beside:
            twin = next((die for die in dice if die.face == face and die.sure), None)
            dice = [die for die in dice if die is not twin]
    due, faces = board.dice_to_throw or len(dice), tuple(die.face for die in dice)
    unsure = [at for at, die in enumerate(dice) if not die.sure]
    uncounted = not board.dice_to_throw and (scene.doubtful or not dice)
    outcome = Outcome(faces=faces, dice=scene.dice, picture=data_url(snapshot.jpeg))
    kept = replace(snapshot, area_now=lambda: area_in_photo(area_of(match.book.setup), scene.dice))
    match.photo = match.book.revision, kept
    if len(dice) != due:
        outcome.doubt = ngettext(
            "I see {n} die, and {due} should be thrown.",
            "I see {n} dice, and {due} should be thrown.",
            len(scene.dice),
            due=due,
        )
        outcome.to_check = len(dice) if len(dice) < due else -1
    elif unsure:
        outcome.doubt = _("I am not sure of these. Please check any marked with a ?.")
        outcome.to_check = unsure[0]
    elif uncounted:
        seen = (
            ngettext(
                "I see {n} die, and may have missed some",
                "I see {n} dice, and may have missed some",
                len(dice),
            )
            if dice
            else _("I see no dice")
        )
        outcome.doubt = seen + ". " + _("Add any that are missing, or take another photo.")
        outcome.to_check = len(dice)
    else:
        match.play(MOVES.validate_python({"kind": board.throw, "faces": faces}))
    return outcome
