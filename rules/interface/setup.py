"""The description of a game."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self

from pydantic import BaseModel, Field

from rules.errors import IllegalMoveError, MalformedError
from rules.interface.board import Advice, Board, Tabletop, View
from rules.interface.game import GameT, Step
from rules.interface.layout import PLAY_AREA, Layout, Zone
from rules.interface.lookup import Lookup
from rules.interface.moves import Move
from rules.interface.scorecard import Reason, Sheet
from rules.phrases import _


class NoOptions(BaseModel):
    pass


class Setup(View, Generic[GameT]):
    """A subclass describes a game. An instance holds the choices that are stored with one play."""

    title: ClassVar[str]
    intro: ClassVar[str]  # under New game
    guide: ClassVar[Mapping[str, str]] = {}  # how to play, by heading; a paragraph a line
    early_finish: ClassVar[str] = ""  # why finishing early can change the totals
    moves: ClassVar[tuple[type[Move], ...]]  # with `ARRANGEMENTS`, if it has players
    board_type: ClassVar[type[Board]] = Board
    most_players: ClassVar[int] = 12  # 0 if nobody is named
    birthdays_count: ClassVar[bool] = False  # for who starts
    options: ClassVar[type[BaseModel]] = NoOptions  # what New game asks
    option_lines: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # in a record, by field
    choices: ClassVar[Mapping[str, Mapping[str, str]]] = {}  # by a move's field: labels by value
    spellings: ClassVar[Mapping[str, Mapping[str, str]]] = {}  # by field: what each word means
    unseen: ClassVar[str] = ""  # a move of which no video shows so much as a sign
    lookup: ClassVar[Lookup[Any] | None] = None  # in place of `advice`

    game: str
    players: list[str]  # in playing order
    demo: bool = False
    film: str = ""  # the name of the video file that stood in for the camera
    zones: dict[str, Zone] = Field(default_factory=dict)  # those that the players have adjusted

    @classmethod
    def name(cls) -> str:
        return str(cls.model_fields["game"].default)

    def chosen(self, players: Sequence[str], options: Mapping[str, object]) -> Self:
        """This game, as it was entered under New game. Bad names are refused."""
        given = {"game": self.game, "players": players}
        setup = self.model_validate(self.fields_for(options) | given)
        return setup.model_copy(update={"players": list(setup.start().players)})

    def fields_for(self, options: Mapping[str, object]) -> dict[str, object]:
        return dict(self.options.model_validate(options))

    @property
    def house_rules(self) -> dict[str, Any]:
        """The options that a record must give."""
        return self.model_dump(include=set(self.option_lines), exclude_defaults=True)

    @property
    def own_definition(self) -> str:
        """What a record must carry, if the game's name does not tell its rules."""
        return ""

    def chosen_options(self) -> dict[str, object]:
        """What was entered under New game."""
        return self.model_dump(include=set(self.options.model_fields))

    @abstractmethod
    def start(self) -> GameT: ...

    @abstractmethod
    def board(self, game: GameT, table: Tabletop) -> Board: ...

    @abstractmethod
    def sheet(self, game: GameT, steps: Sequence[Step[GameT]]) -> Sheet: ...

    def calls(self, step: Step[GameT]) -> Iterable[str]:
        """What to say aloud about a move."""
        yield step.before.describe(step.move) + "."

    def reasons(self, steps: Sequence[Step[GameT]]) -> Iterable[tuple[str, Reason]]:
        """For each score on the display, by the name that the game's view gives it."""
        return ()

    @property
    def known_as(self) -> str:
        """In past games and exports. Games that are known as the same share their standings."""
        return self.title

    @property
    def usual_length(self) -> bool:
        """Whether its house rules leave totals that can be set beside other games'."""
        return True

    def advice(self, game: GameT) -> Advice:
        raise IllegalMoveError(_("{title} has nothing to advise on", title=self.title))

    def review(self, steps: Sequence[Step[GameT]]) -> dict[str, list[str]]:
        """What to tell each player after the game."""
        return {}

    def demo_move(self, game: GameT) -> Move | None:
        """What a made-up player does, or None to throw."""
        return None

    def demo_tap(self, game: GameT) -> Move | None:
        """What a made-up player would tap now, since the camera cannot see it."""
        return game.guess()

    def rematch(self) -> Self:
        return self.model_copy(update={"demo": False, "film": ""})

    @property
    def live(self) -> bool:
        """Played at a table, so that it counts in the standings."""
        return not (self.demo or self.film)

    def layout(self) -> Layout:
        return Layout()

    def suggested_zones(self) -> dict[str, Zone]:
        return {PLAY_AREA: Zone(0, 0, 1, 1)}

    def crowding(self, die_area: float) -> Iterable[str]:
        """Advice on zones too small for dice that each cover that share of the picture."""
        return ()

    def with_zones(self, zones: dict[str, Zone]) -> Self:
        if unknown := zones.keys() - (names := self.suggested_zones().keys()):
            raise MalformedError(
                _(
                    "no zone is called {zone}; there are: {list}",
                    zone=min(unknown),
                    list=", ".join(names),
                )
            )
        return self.model_copy(update={"zones": zones})

    def all_zones(self) -> dict[str, Zone]:
        return {name: self.zones.get(name, zone) for name, zone in self.suggested_zones().items()}
