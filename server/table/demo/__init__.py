"""Made-up games, filmed, for people without a camera to hand."""

from collections.abc import Callable
from functools import partial

from rules.errors import RuleError
from rules.games import GAMES
from rules.games.keeping.setup import SHIPPED
from rules.interface import Setup
from server.table.demo import any_game, roll_for_it, rollacka
from vision.render.film import Frames

PLAYERS = rollacka.PLAYERS
FOOTAGE: dict[str, Callable[..., Frames]] = {
    "rollacka": rollacka.footage,
    "roll-for-it": roll_for_it.footage,
    **{name: partial(any_game.footage, GAMES[name].chosen(PLAYERS, {})) for name in SHIPPED},
}


def exists(setup: Setup) -> bool:
    if not setup.own_definition:
        return setup.game in FOOTAGE
    try:
        setup.chosen(PLAYERS, {})
    except RuleError:  # it needs more players
        return False
    return True


def footage(setup: Setup, start: float) -> Frames:
    film = partial(any_game.footage, setup) if setup.own_definition else FOOTAGE[setup.game]
    return film(start=start)
