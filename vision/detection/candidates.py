"""From the boxes that may be dice to the dice."""

from collections.abc import Iterator

import numpy as np

from vision.arrays import Floats, Picture
from vision.detection.class_names import SIX_FACES
from vision.detection.colour import colour_name
from vision.detection.emblems import with_emblems_guessed
from vision.detection.networks import Reader
from vision.detection.reading import CONVINCING, SURELY_A_DIE, UNMISTAKABLE, Die, Reading
from vision.geometry import boxes

PERHAPS_A_DIE = 0.3
CONVINCING_PIPS = 0.6  # many things have a spot or two, and few have three or more as a die does
LONGEST_DIE = 1.6  # over its width; a cube's outline reaches 1.41, and a domino's 2


def read_boxes(
    reader: Reader,
    picture: Picture,
    candidates: Floats,
    located: Floats,
    die_px: float | None = None,
    only_look: bool = False,
) -> Reading:
    """An `only_look`, as at a photo, has no later frame to put it right, so it doubts more."""
    probabilities, belief = reader.judge(picture, candidates, located)
    belief = _weighed_by_size(candidates, belief, die_px)
    convinced = True
    if only_look:
        belief = np.where(_too_long(candidates), np.minimum(belief, PERHAPS_A_DIE), belief)
        many_pips = (probabilities.argmax(axis=1) >= 2) & (reader.classes == SIX_FACES)
        convinced = bool((belief >= np.where(many_pips, CONVINCING_PIPS, CONVINCING)).any())
        # A die's outline is not passed over in silence because its face is strange.
        outlined = located >= (CONVINCING if convinced else SURELY_A_DIE)
        belief = np.maximum(belief, PERHAPS_A_DIE * outlined)
    dice: list[Die] = []
    doubtful: list[Die] = []
    groups = list(_same_die(candidates, belief))
    weights = np.zeros((len(groups), len(candidates)))
    for row, group in zip(weights, groups, strict=True):
        row[group] = belief[group] ** 4 / (belief[group] ** 4).sum()
    best = belief[[group[0] for group in groups]]
    calibrated = reader.calibration(weights @ probabilities, best)
    for box, faces, believed in zip(weights @ candidates, calibrated, best.tolist(), strict=True):
        die = Die(box, faces, colour_name(picture, box), believed)
        # Dice packed like keys have a weak outline, and only their faces speak for them.
        counts = die.counted or (only_look and die.sure and believed > PERHAPS_A_DIE)
        (dice if counts and convinced else doubtful).append(die)
    dice.sort(key=lambda die: die.box_xyxy[0])
    dice = with_emblems_guessed(dice) if reader.classes == SIX_FACES else dice
    return Reading(tuple(dice), tuple(doubtful))


def _too_long(candidates: Floats) -> Floats:
    return np.asarray(boxes.sides(candidates) > LONGEST_DIE * boxes.sizes_wh(candidates).min(1))


def _weighed_by_size(candidates: Floats, belief: Floats, die_px: float | None) -> Floats:
    """Dice on one table are of much the same size, which pips, crumbs and coasters are not."""
    if not len(candidates):
        return belief
    sides, areas = boxes.sides(candidates), boxes.areas(candidates)
    inside = boxes.shared_area(candidates, candidates) > 0.65 * areas[:, None]
    pips = (inside & (sides > 2 * sides[:, None]) & (belief > belief[:, None])).any(axis=1)
    # Each thing has one vote, however large it is.
    votes = belief**8 * ~pips
    support = (np.abs(np.log2(sides[:, None] / sides)) < 0.5) @ votes
    apart = np.abs(np.log2(sides / (die_px or sides[(support * belief).argmax()])))
    weighed = belief ** (1 + 4 * np.maximum(apart - 0.7, 0)) * np.where(apart > 1.3, 0.4, 1)
    # A thing that looks just like a die is never dropped in silence for its size.
    least = PERHAPS_A_DIE * ((belief > UNMISTAKABLE) & ~pips)
    return np.asarray(np.maximum(weighed, least))


def _same_die(candidates: Floats, belief: Floats) -> Iterator[Floats]:
    """Indices of the boxes that agree on one die, best first. Boxes of its parts are dropped."""
    areas = boxes.areas(candidates)
    nested = boxes.shared_area(candidates, candidates) > 0.65 * np.minimum.outer(areas, areas)
    alike = boxes.iou(candidates, candidates) > 0.5
    left = np.argsort(-belief)
    left = left[belief[left] >= PERHAPS_A_DIE]
    while len(left):
        yield left[alike[left[0], left]]
        left = left[~nested[left[0], left]]
