"""A game move by move, with the picture and the past versions of each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

from pydantic import TypeAdapter

from rules.games import AnyMove
from rules.interface import Game, Move, Reason, Roll, Step, Throw
from rules.interface.arrangements import Arrangement
from rules.interface.board import View
from rules.log.entries import Change, Entry, playing_order, standing
from rules.log.mending import Misfit, play_through
from rules.phrases import Words, _
from rules.referee import Result, SeenDie
from server.storage.archive import Origin
from server.storage.doubts import still_open
from server.storage.stored_game import StoredGame


class Version(View):
    """One thing that was done to a move."""

    text: Words
    by: Words
    written: str  # empty while it is a draft
    undone: bool


class Shot(View):
    entry: int
    has_replay: bool
    dice: tuple[SeenDie, ...]
    tracks: tuple[int, ...]  # of the dice in the move


class Mend(View):
    label: Words
    change: Change[AnyMove]


class Moment(View):
    id: int
    text: Words
    move: AnyMove
    round: int
    turn: int  # how many had ended
    player: str  # in turn
    for_turn: int  # an earlier one, if it is a choice that had waited
    stands: bool
    played: bool  # it stands, and is no pause, adjustment or change of players
    changed: bool  # from the move that was first made
    misfit: Words = ""
    mends: list[Mend]  # the likeliest first
    swaps: int | None = None  # the amended move, if the first mend swaps its choice for another's
    too_late: bool = False  # it does not fit because the game is over
    totals: dict[str, int]
    blanks: dict[str, AnyMove]  # what could be inserted before it
    versions: list[Version]
    shot: Shot | None


class Timeline(View):
    """With changes drafted, the scores are those that follow if each first mend is taken."""

    game: int
    revision: int
    title: Words
    notice: Words
    moments: list[Moment]
    blanks: dict[str, AnyMove]  # what could be added at the end
    reasons: dict[str, Reason]
    stored_totals: dict[str, int]
    totals: dict[str, int]
    winners: list[str]
    provisional: bool
    undoes_amendment: bool  # whether that is what Undo would take back in this game
    redoes_amendment: bool
    reverted: Words  # what was taken or put back, if that was the last change


def timeline(book: StoredGame, changes: Sequence[Change] = ()) -> Timeline:
    entries, moves = book.drafted(changes)
    steps = play_through(book.start, moves, book.moves) if changes else book.steps
    game = steps[-1].after if steps else book.start
    doubts = list(book.doubts.values())
    if changes and not any(isinstance(step, Misfit) for step in steps):
        doubts = still_open(doubts, book.setup, steps)
    result = Result(game, [stored.doubt for stored in doubts])
    return Timeline(
        game=book.id,
        revision=book.revision,
        title=book.setup.known_as + ": " + ", ".join(game.players if book.setup.players else ()),
        notice=book.damage,
        moments=list(_moments(book, entries, steps)),
        blanks=_blanks(book, game),
        reasons={} if changes else dict(book.setup.reasons(steps)),
        stored_totals=book.game.totals,
        totals=game.totals,
        winners=result.winners,
        provisional=result.provisional,
        undoes_amendment=bool(book.undoable and book.undoable.kind == "amendment"),
        redoes_amendment=bool(book.redoable and book.redoable.kind == "amendment"),
        reverted=book.latest.summary if book.latest.reverts else "",
    )


def _moments(book: StoredGame, entries: Sequence[Entry], steps: Sequence[Step]) -> Iterator[Moment]:
    origins = book.archive.origins(book.id)
    by_id, stand = {step.id: step for step in steps}, {entry.id for entry in standing(entries)}
    histories, game = _histories(entries), book.start
    for id_ in playing_order(entries):
        step, history = by_id.get(id_), histories[id_]
        move = step.move if step else history[0].change.move
        if move is None:  # it cannot be read
            continue
        versions = [
            Version(
                text=game.describe(entry.change.move)
                if entry.change.move
                else _retraction(entry, history),
                by=_who(entry, origins.get(entry.id)),
                written=origins[entry.id].written if entry.id in origins else "",
                undone=entry.change.action == "amend" and entry.id not in stand,
            )
            for entry in history
        ]
        misfit = step if isinstance(step, Misfit) else None
        after = step.after if step else game
        yield Moment(
            id=id_,
            text=game.describe(move),
            move=move,
            round=game.round,
            turn=game.turn,
            player=game.player,
            for_turn=game.turn_of(move),
            stands=step is not None,
            played=step is not None and not isinstance(move, Arrangement),
            changed=move != history[0].change.move,
            misfit=misfit.rule if misfit else "",
            mends=[_mend(misfit, mend, by_id) for mend in misfit.mends] if misfit else [],
            swaps=misfit.swaps if misfit else None,
            too_late=misfit is not None and game.finished,
            totals=after.totals,
            blanks=_blanks(book, game),
            versions=versions,
            shot=_shot(book, history, origins),
        )
        game = after


def _histories(entries: Sequence[Entry]) -> dict[int, list[Entry]]:
    """For each move, the entry that made it and all that have touched it since."""
    histories, move_of = defaultdict(list), dict[int | None, int]()
    for entry in entries:
        makes = entry.change.makes_a_move
        move_of[entry.id] = entry.id if makes else move_of[entry.change.target]
        histories[move_of[entry.id]].append(entry)
    return histories


def _retraction(entry: Entry, history: Sequence[Entry]) -> str:
    """To retract a retraction brings back what that one took."""
    back = True
    while entry.change.action == "retract":
        entry, back = next(e for e in history if e.id == entry.change.target), not back
    if entry.change.makes_a_move:
        return _("Put back") if back else _("Removed")
    return _("A change was made again") if back else _("A change was undone")


def _who(entry: Entry, origin: Origin | None) -> str:
    if entry.source == "camera":
        return _("the referee")
    return (origin.author or _("a player")) if origin else _("you")


def _shot(book: StoredGame, history: Sequence[Entry], origins: dict[int, Origin]) -> Shot | None:
    """The camera's own latest, for a person's correction may come long after the throw."""
    for entry in [*(e for e in reversed(history) if e.source == "camera"), *history]:
        if (origin := origins.get(entry.id)) and origin.picture and (seen := origin.evidence):
            has_replay = book.archive.album.has_replay(origin.picture)
            return Shot(entry=entry.id, has_replay=has_replay, dice=seen.dice, tracks=seen.tracks)
    return None


def _mend(misfit: Misfit, change: Change, steps: Mapping[int, Step]) -> Mend:
    game = steps[change.target or misfit.id].before
    if (move := change.move) is None:
        label = _("Remove this move")
    elif change.action == "insert":
        label = _("First: {move}", move=game.describe(move))
    elif misfit.swaps:
        label = _(
            "Swap them: in round {round}, {move}",
            round=game.belongs_to(move)[1],
            move=game.describe(move),
        )
    else:
        label = (
            _("Leave it as it is")
            if move == misfit.move
            else _("Instead: {move}", move=game.describe(move))
        )
    return Mend(label=label, change=change)


@lru_cache(maxsize=200)
def schema_of(fields: type) -> dict[str, Any]:
    """Of a move, or of a game's options."""
    return TypeAdapter(fields).json_schema()


def _blanks(book: StoredGame, game: Game) -> dict[str, Move]:
    """The moves that a person can insert, to be filled in, by their English labels."""
    due: dict[type[Move], Move] = {type(due.move): due.move for due in reversed(game.due())}

    def blank(kind: type[Move]) -> Move:
        """Each field that it must have gets the player, its first choice, no dice, or 1."""
        schema, values = schema_of(cast(type, kind)), dict[str, object]()
        for name in schema.get("required", ()):
            field = schema["properties"][name]
            first, *_others = book.setup.choices.get(name) or field.get("enum", [1])
            values[name] = () if field.get("type") == "array" else first
        return kind(**values | ({"player": game.player} if "player" in values else {}))

    usable = (k for k in book.setup.moves if k in due or k is Roll or not issubclass(k, Throw))
    return {kind.label: due.get(kind) or blank(kind) for kind in usable if kind.label}
