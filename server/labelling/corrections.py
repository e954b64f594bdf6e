"""Dice that people corrected during games, as new examples."""

import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rules.interface import Chance
from rules.log.entries import standing
from server.errors import MissingError, StorageError
from server.labelling.intake import Intake
from server.labelling.labels import Label
from server.storage.album import Album
from server.storage.archive import Archive, Evidence
from server.storage.stored_game import StoredGame
from vision.datasets import Example
from vision.media.photos import open_photo


@dataclass(frozen=True)
class Correction:
    game: int
    picture: str
    evidence: Evidence
    faces: dict[int, int]  # by track

    @property
    def name(self) -> str:
        return f"game-{Path(self.picture).stem}"


def corrections(archive: Archive) -> list[Correction]:
    found = dict[str, Correction]()
    for game in archive.amended_games():
        with suppress(StorageError):
            found |= {new.picture: new for new in _in(StoredGame(archive, game))}
    return [correction for correction in found.values() if archive.album.has(correction.picture)]


def _in(book: StoredGame) -> Iterator[Correction]:
    origins = book.archive.origins(book.id)
    for entry in () if book.setup.demo else standing(book.entries):
        move, target = entry.change.move, entry.change.target
        if entry.source != "person" or entry.change.action != "amend" or target not in book.moves:
            continue
        origin = origins[entry.id] if origins[entry.id].picture else origins[target]
        if move != book.moves[target] or not (move and origin.picture and origin.evidence):
            continue
        tracks = origin.evidence.tracks
        if isinstance(move, Chance) and len(tracks) == len(move.faces):
            read = {die.track: die.face for die in origin.evidence.dice}
            faces = {t: f for t, f in zip(tracks, move.faces, strict=True) if read.get(t, f) != f}
            if faces:
                yield Correction(book.id, origin.picture, origin.evidence, faces)


def add(intake: Intake, album: Album, correction: Correction) -> None:
    """Only the corrected dice count as a person's, so the picture still waits to be checked."""
    try:
        jpeg = album.picture(correction.game, correction.picture)
    except MissingError as error:
        return intake.complain(f"{correction.name}: {error}")
    picture, labels = open_photo(io.BytesIO(jpeg)), []
    for die in correction.evidence.dice:
        (x, y), across = die.centre_xy, die.size / 2
        down = across * picture.shape[1] / picture.shape[0]
        labels.append(
            Label(
                box=(x - across, y - down, x + across, y + down),
                face=correction.faces.get(die.track, die.face),
                source="person" if die.track in correction.faces else "model",
            )
        )
    about = Example(
        Path(), source="model", recording=f"game {correction.game}", name=correction.name
    )
    return intake.photo(about, (jpeg, ".jpg"), picture, labels)
