"""Made-up games, filmed, for people without a camera to hand."""

from collections.abc import Callable
from functools import partial

from rules.games import GAMES
from server.demo import any_game, roll_for_it, rollacka
from vision.render.film import Frames

PLAYERS = rollacka.PLAYERS
FOOTAGE: dict[str, Callable[..., Frames]] = {
    "rollacka": rollacka.footage,
    "roll-for-it": roll_for_it.footage,
    **{
        name: partial(any_game.footage, kind.chosen(PLAYERS, {}))
        for name, kind in GAMES.items()
        if kind.plays_itself()
    },
}
