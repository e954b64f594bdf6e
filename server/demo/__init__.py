"""Made-up games, filmed, for people without a camera to hand."""

from collections.abc import Callable

from server.demo import roll_for_it, rollacka
from vision.render.film import Frames

PLAYERS = rollacka.PLAYERS
FOOTAGE: dict[str, Callable[..., Frames]] = {
    "rollacka": rollacka.footage,
    "roll-for-it": roll_for_it.footage,
}
