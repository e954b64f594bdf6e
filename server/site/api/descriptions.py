"""Each game as the forms need it: New game and the move editor are drawn from these."""

from collections.abc import Mapping
from typing import Any, Literal

from fastapi import APIRouter

from rules.games.keeping.setup import KeepingSetup
from rules.interface import Setup
from rules.interface.board import View
from rules.phrases import Words, spoken, term
from server.site.api.common import Running
from server.site.api.history import GameId
from server.table import demo
from server.table.history.timeline import schema_of

router = APIRouter()
TYPES: dict[str, Any] = {"boolean": "flag", "array": "faces", "string": "choice"}  # by JSON's


class Control(View):
    name: str
    label: Words
    type: Literal["flag", "choice", "number", "player", "name", "faces"]
    choices: dict[str, Words]  # labels by value
    required: bool
    default: bool | int | str | None
    least: int
    most: int | None


class Description(View):
    title: Words
    intro: Words
    guide: dict[Words, Words]  # how to play, by heading; a paragraph a line
    early_finish: Words  # why finishing early can change the totals
    most_players: int  # 0 if nobody is named
    birthdays: bool
    has_demo: bool
    copyable: bool  # as the start of a family's own game
    options: list[Control]
    moves: dict[str, list[Control]]  # by kind


@router.get("/kinds")
def kinds(app: Running) -> dict[str, str]:
    """The title of each game that can be played, by its name."""
    return {name: spoken(kind.title) for name, kind in app.library.playable().items()}


@router.get("/descriptions")
def descriptions(app: Running) -> dict[str, Description]:
    return {name: describe(blank) for name, blank in app.library.playable().items()}


@router.get("/games/{game}/description")
def description(app: Running, game: GameId) -> Description:
    """By the definition and the house rules that were stored with that game."""
    with app.table.looking_at(game) as book:
        return describe(book.setup)


def describe(setup: Setup[Any]) -> Description:
    return Description(
        title=setup.title,
        intro=setup.intro,
        guide=dict(setup.guide),
        early_finish=setup.early_finish,
        most_players=setup.most_players,
        birthdays=setup.birthdays_count,
        has_demo=demo.exists(setup),
        copyable=isinstance(setup, KeepingSetup),
        options=_controls(setup.options, {}),
        moves={move.kind: _controls(move, setup.choices) for move in setup.moves},
    )


def _controls(fields: type, choices: Mapping[str, Mapping[str, str]]) -> list[Control]:
    schema, controls = schema_of(fields), []
    for name, field in schema["properties"].items():
        values = field.get("enum", ())
        labels = [*map(term, field.get("labels", ()))] or values
        control = Control(
            name=name,
            label=term(field["title"]),
            type=field.get("format") or TYPES.get(field.get("type"), "number"),
            choices=dict(choices.get(name) or zip(values, labels, strict=True)),
            required=name in schema.get("required", ()),
            default=field.get("default"),
            least=field.get("minimum", 0),
            most=field.get("maximum"),
        )
        controls.append(control)
    return [control for control in controls if control.name != "kind"]
