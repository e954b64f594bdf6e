"""A game move by move, with the picture and the past versions of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from rules.games import Game
from rules.log import Change, Entry, playing_order, standing
from rules.mending import play_through
from rules.replay import Step
from rules.scene import SeenDie
from rules.story import Reason
from server.storage.archive import Origin
from server.storage.stored_game import StoredGame


class Version(BaseModel):
    """One thing that was done to a move."""

    text: str
    by: str
    written: str  # empty while it is a draft
    undone: bool


class Shot(BaseModel):
    entry: int
    has_replay: bool
    dice: tuple[SeenDie, ...]
    tracks: tuple[int, ...]  # of the dice in the move


class Mend(BaseModel):
    label: str
    change: Change[dict[str, Any]]


class Moment(BaseModel):
    id: int
    text: str
    move: dict[str, Any]
    stands: bool
    misfit: str = ""
    mends: list[Mend] = []  # the likeliest first
    too_late: bool = False  # it does not fit because the game is over
    totals: dict[str, int]
    blanks: dict[str, dict[str, Any]]  # what could be inserted before it
    versions: list[Version]
    shot: Shot | None


class Timeline(BaseModel):
    """With changes drafted, the scores are those that follow if each first mend is taken."""

    game: int
    revision: int
    title: str
    notice: str
    moments: list[Moment]
    blanks: dict[str, dict[str, Any]]  # what could be added at the end
    reasons: dict[str, Reason]
    stored_totals: dict[str, int]
    totals: dict[str, int]
    winners: list[str]


def timeline(book: StoredGame, changes: Sequence[Change[Any]] = ()) -> Timeline:
    entries, moves = book.drafted(changes)
    steps = play_through(book.start, moves, book.moves) if changes else book.steps
    game = steps[-1].after if steps else book.start
    return Timeline(
        game=book.id,
        revision=book.revision,
        title=f"{book.setup.title}: {', '.join(book.setup.players)}",
        notice=book.damage,
        moments=list(_moments(book, entries, steps)),
        blanks=_blanks(book, game),
        reasons={} if changes else dict(book.setup.story.reasons(steps)),
        stored_totals=book.game.totals,
        totals=game.totals,
        winners=game.winners,
    )


def _moments(
    book: StoredGame, entries: Sequence[Entry[Any]], steps: Sequence[Step[Game]]
) -> Iterator[Moment]:
    origins, describe = book.archive.origins(book.id), book.setup.story.describe
    by_id, stand = {step.id: step for step in steps}, {entry.id for entry in standing(entries)}
    histories, game = _histories(entries), book.start
    for id_ in playing_order(entries):
        step, history = by_id.get(id_), histories[id_]
        move: Any = step.move if step else history[0].change.move
        if move is None:  # it cannot be read
            continue
        versions = [
            Version(
                text=describe(game, entry.change.move)
                if entry.change.move
                else _retraction(entry, history),
                by=_who(entry, origins.get(entry.id)),
                written=origins[entry.id].written if entry.id in origins else "",
                undone=entry.change.action == "amend" and entry.id not in stand,
            )
            for entry in history
        ]
        mends = [_mend(book, game, mend) for mend in step.mends] if step else []
        after = step.after if step else game
        yield Moment(
            id=id_,
            text=describe(game, move),
            move=vars(move),
            stands=step is not None,
            misfit=step.misfit if step else "",
            mends=mends,
            too_late=bool(mends) and game.finished,
            totals=after.totals,
            blanks=_blanks(book, game),
            versions=versions,
            shot=_shot(book, history, origins),
        )
        game = after


def _histories(entries: Sequence[Entry[Any]]) -> dict[int, list[Entry[Any]]]:
    """For each move, the entry that made it and all that have touched it since."""
    histories, move_of = defaultdict(list), dict[int | None, int]()
    for entry in entries:
        makes = entry.change.makes_a_move
        move_of[entry.id] = entry.id if makes else move_of[entry.change.target]
        histories[move_of[entry.id]].append(entry)
    return histories


def _retraction(entry: Entry[Any], history: Sequence[Entry[Any]]) -> str:
    """To retract a retraction brings back what that one took."""
    back = True
    while entry.change.action == "retract":
        entry, back = next(e for e in history if e.id == entry.change.target), not back
    if entry.change.makes_a_move:
        return "Put back" if back else "Removed"
    return "A change was made again" if back else "A change was undone"


def _who(entry: Entry[Any], origin: Origin | None) -> str:
    if entry.source == "camera":
        return "the referee"
    return (origin.author or "a player") if origin else "you"


def _shot(
    book: StoredGame, history: Sequence[Entry[Any]], origins: dict[int, Origin]
) -> Shot | None:
    """The camera's own latest, for a person's correction may come long after the throw."""
    for entry in [*(e for e in reversed(history) if e.source == "camera"), *history]:
        if (origin := origins.get(entry.id)) and origin.picture and (seen := origin.evidence):
            has_replay = book.archive.album.has_replay(origin.picture)
            return Shot(entry=entry.id, has_replay=has_replay, dice=seen.dice, tracks=seen.tracks)
    return None


def _mend(book: StoredGame, game: Game, change: Change[Any]) -> Mend:
    if change.move is None:
        return Mend(label="Remove this move", change=change)
    text = book.setup.story.describe(game, change.move)
    label = f"{'Instead' if change.action == 'amend' else 'First'}: {text}"
    return Mend(label=label, change=Change(change.action, vars(change.move), change.target))


def _blanks(book: StoredGame, game: Game) -> dict[str, dict[str, Any]]:
    return {label: vars(move) for label, move in book.setup.story.blank_moves(game).items()}
