"""Two models side by side: on photos that neither has seen, and on ordinary rendered dice."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from vision.arrays import Picture
from vision.datasets import Example
from vision.detection.detector import Detector
from vision.detection.reading import Reading
from vision.evaluation.pictures import failure_tile
from vision.evaluation.tally import Tally
from vision.media.photos import open_photo
from vision.render.camera import photograph
from vision.render.film import Film, Stage
from vision.render.paint import any_colour, to_canvas
from vision.render.style import random_light, random_style
from vision.render.table import cloth, wood

ORDINARY_THROWS = 60
PAIRS_SHOWN = 12


class Scores(BaseModel):
    photos: int
    dice: int
    errors_before: int
    errors_after: int

    @property
    def no_worse(self) -> bool:
        """Give or take one die in a hundred."""
        return self.errors_after <= self.errors_before + 0.01 * self.dice


def compare(
    old: Detector, new: Detector, examples: Iterable[tuple[Example, Picture]]
) -> tuple[Scores, list[Picture]]:
    """With pictures of old beside new, the new one's failures first.

    An old one that has other classes reads none of the dice.
    """
    tallies, pairs = (Tally(new.classes), Tally(new.classes)), list[tuple[int, Picture]]()
    for example, picture in examples:
        readings = (
            old.read(picture) if old.classes == new.classes else Reading(()),
            new.read(picture),
        )
        exact = [t.add(example, picture, r) for t, r in zip(tallies, readings, strict=True)]
        named = replace(example, path=Path(example.name))
        tiles = [failure_tile(named, picture, reading, new.classes) for reading in readings]
        pairs.append((exact[1] + all(exact), np.hstack(tiles)))
        pairs = sorted(pairs, key=lambda pair: pair[0])[:PAIRS_SHOWN]
    before, after = tallies
    scores = Scores(
        photos=before.photos,
        dice=before.dice,
        errors_before=before.errors,
        errors_after=after.errors,
    )
    return scores, [picture for _, picture in pairs]


def opened(examples: Iterable[Example]) -> Iterator[tuple[Example, Picture]]:
    return ((example, open_photo(example.path)) for example in examples)


def ordinary_throws(count: int = ORDINARY_THROWS) -> Iterator[tuple[Example, Picture]]:
    size_wh = (480, 360)
    for seed in range(count):
        rng = np.random.default_rng([7, seed])
        table = wood(rng, size_wh) if seed % 2 else cloth(rng, size_wh, any_colour(rng))
        stage = Stage(size_wh, rng.uniform(11, 16), table, random_light(rng), rng.uniform(0, 0.6))
        faces, film = rng.integers(1, 7, 5).tolist(), Film(seed, stage)
        film.start = np.inf  # only the last frame is drawn
        list(film.throw(faces, replace(random_style(rng), emblem_face=0)))
        film.start = 0
        (last,) = film.wait(1 / 30)
        yield Example(Path(), tuple(faces)), photograph(rng, to_canvas(last.picture), 0.8)
