"""What to ask where rivals tell the game otherwise: one plain thing, where they part."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from rules.dice import spell
from rules.errors import RuleError
from rules.interface import Chance, Game, Move, Put, Throw, faces_in
from rules.phrases import _
from rules.referee.doubts import Account, Doubt, about_one_die, notice, points
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Position, TrackedMove, parting

MOST_ACCOUNTS = 9
UNCOUNTED = _("I may have missed a move after this. Please check the score.")
NOT_COUNTED = _("Nothing that counts")


class Rival(NamedTuple):
    position: Position
    odds: float


def with_doubts_between(
    hypothesis: Hypothesis, rivals: Sequence[Rival], wait: int
) -> tuple[Doubt, ...]:
    """With those that it has already."""
    best, standing = hypothesis.position, hypothesis.position.game.standing
    others = [r for r in rivals if r.position is not best and r.position.game.standing != standing]
    agreeing = 1 + sum(rival.odds for rival in rivals) - sum(rival.odds for rival in others)
    found, changed = {doubt.id: doubt for doubt in hypothesis.doubts}, set()
    for position, odds in others:
        if new := _doubt(best, Rival(position, odds / agreeing), wait):
            whose = _another_threw(best, position)
            if whose and not hypothesis.seats.arms:
                new = replace(new, ask_from=best.game.turn)
            elif whose and wait > 1:
                thrown_in = new.turn + (best.game.turn > position.game.turn)
                new = replace(new, ask_from=thrown_in + 1, awaits_an_arm=True)
            found[new.id] = _joined(found[new.id], new, best) if new.id in found else new
            changed.add(new.id)
    return tuple(_worded(d, best) if d.id in changed else d for d in found.values())


def _doubt(best: Position, rival: Rival, wait: int) -> Doubt | None:
    start, end = _difference(best, rival.position)
    before, since = best.back_to(start)
    ours = since[: end - start]
    theirs = rival.position.back_to(start)[1][: rival.position.length - best.length + end - start]
    if not ours:  # the rival only goes further
        missed = best.last and notice(UNCOUNTED, best, wait or 1, "uncounted")
        return missed and replace(missed, odds=rival.odds)
    scores = zip(best.game.standing, rival.position.game.standing, strict=False)
    seats = tuple(seat for seat, (a, b) in enumerate(scores) if a != b)
    turn = before.game.turn
    ask_from = turn + wait if wait > 1 else max(turn + wait, best.game.turn)
    doubt = Doubt("", start, end, turn, ask_from, seats, odds=rival.odds)
    if theirs and (one_die := _one_die(doubt, ours[0], theirs[0])):
        return one_die
    accounts = tuple(
        Account("", tuple(t.gist for t in moves), odds, dice=moves[0].dice if moves else ())
        for moves, odds in ((ours, 1), (theirs, rival.odds))
    )
    firsts = [t for t in (ours[0], *theirs[:1]) if t.scene and max(t.dice, default=0) > 0]
    shown = min(firsts, key=lambda tracked: tracked.scene, default=ours[0])
    scene = shown.scene
    if not isinstance(shown.move, Chance):  # a choice is shown by the throw that it was made from
        scene = next((t.scene for _, t in before.history() if isinstance(t.move, Throw)), scene)
    return replace(doubt, accounts=accounts, scene=scene, tracks=shown.dice)


def _another_threw(best: Position, rival: Position) -> bool:
    """Where a turn ends by choice, only an arm can show whose the dice on the table are."""
    _, ours, theirs = parting(best, rival)
    by_choice = any(isinstance(t.move, Put) and t.move.clears for t in ours + theirs)
    same_throw = bool(ours and theirs) and ours[-1].gist == theirs[-1].gist
    return by_choice and same_throw and best.game.seat != rival.game.seat


def _difference(best: Position, rival: Position) -> tuple[int, int]:
    """The span of the best's moves that the rival tells otherwise."""
    shared, ours, theirs = parting(best, rival)
    start, end, spare = shared.length, best.length, min(len(ours), len(theirs))
    while spare and ours[start - shared.length].gist == theirs[start - shared.length].gist:
        start, spare = start + 1, spare - 1
    while spare > 1 and ours[end - best.length - 1].gist == theirs[end - best.length - 1].gist:
        end, spare = end - 1, spare - 1
    return start, end


def _one_die(doubt: Doubt, ours: TrackedMove, theirs: TrackedMove) -> Doubt | None:
    """If they differ in the face of a die."""
    if not (isinstance(ours.move, Chance) and set(ours.dice) == set(theirs.dice)):
        return None
    if not (others := [die for die in ours.shown if die not in theirs.shown and die.face]):
        return None
    id_, face = others[0]
    text = (
        _("Was the marked die a {face}?", face=face)
        if id_ > 0
        else _("Was the die that I missed a {face}?", face=face)
    )
    marked = replace(doubt, text=text, scene=ours.scene, tracks=(id_,))
    rival = tuple(die.face for die in theirs.shown if die.id == id_ and die.face)
    return replace(marked, die=ours.dice.index(id_), face=face, rival_faces=rival)


def _joined(old: Doubt, new: Doubt, best: Position) -> Doubt:
    """Two about the same move are asked as one."""
    end, seats = max(old.end, new.end), tuple(sorted({*old.seats, *new.seats}))
    ask_from = min(old.ask_from, new.ask_from)
    faces = tuple(dict.fromkeys(old.rival_faces + new.rival_faces))
    joined = replace(old, end=end, seats=seats, ask_from=ask_from, odds=old.odds + new.odds)
    if new.scene < old.scene:
        joined = replace(joined, scene=new.scene, tracks=new.tracks)
    if not old.accounts:
        return replace(joined, rival_faces=faces)
    ours = moves_of(best, old.start, end)
    found: dict[tuple[Move, ...], Account] = {}
    for doubt in (old, new):
        for account in doubt.accounts[1:]:
            moves = account.moves + ours[doubt.end - doubt.start :]
            odds = account.odds + (found[moves].odds if moves in found else 0)
            found[moves] = replace(account, moves=moves, odds=odds)
    others = sorted(found.values(), key=lambda account: -account.odds)[: MOST_ACCOUNTS - 1]
    return replace(joined, accounts=(replace(old.accounts[0], moves=ours), *others))


def moves_of(position: Position, start: int, end: int) -> tuple[Move, ...]:
    return tuple(tracked.gist for tracked in position.back_to(start)[1][: end - start])


def _worded(doubt: Doubt, best: Position) -> Doubt:
    if not doubt.accounts:
        return about_one_die(doubt, best) if doubt.one_die else doubt
    game, afters = best.back_to(doubt.start)[0].game, {}
    for account in doubt.accounts:
        with suppress(RuleError):
            afters[account] = reduce(Game.push, account.moves, game)
    firsts = [account.moves[0] for account in afters if account.moves]
    asking = min(
        firsts[:2], key=lambda m: not (isinstance(m, Chance) or (isinstance(m, Put) and m.clears))
    )
    text = asking.fill(asking.question, game.player)
    # What each account answers: its first move, or none; or else who threw next.
    answers: list[Move | str | None] = [
        a.moves[0] if a.moves and not doubt.passes_over(a) else None for a in afters
    ]
    # Asked for the faces, people would name those of dice that were only moved.
    if isinstance(asking, Throw) and None in answers[:2]:
        text = _("Was this a new throw by {name}?", name=game.player)
    versions = [account.moves + moves_of(best, doubt.end, doubt.end + 1) for account in afters]
    ends = [*afters.values()]
    if throwers := _throwers(game, versions):
        throw = next(t for t in best.back_to(doubt.start)[1] if isinstance(t.move, Throw))
        text = _("Who threw {faces}?", faces=spell(faces_in(throw.gist)))
        answers = [name or answer for name, answer in zip(throwers, answers, strict=True)]
        doubt = replace(doubt, scene=throw.scene, tracks=throw.dice)
        with suppress(RuleError):
            ends = [reduce(Game.push, _to_a_throw(moves), game) for moves in versions]
    gains = [points(game, end, doubt.seats) for end in ends]
    accounts = (
        replace(
            account,
            label=game.describe(answer) if isinstance(answer, Move) else answer or NOT_COUNTED,
            outcome=gains[at] if len(set(gains)) > 1 else "",
            like=answers.index(answer) if answer in answers[:at] else None,
            apt=isinstance(answer, str) or not throwers,
        )
        for at, (account, answer) in enumerate(zip(afters, answers, strict=True))
    )
    return replace(doubt, text=text, accounts=tuple(accounts))


def _throwers(game: Game, versions: Sequence[Sequence[Move]]) -> list[str]:
    """If the two likeliest go on to the same throw, and give it to different players."""
    runs = [_to_a_throw(moves) for moves in versions]
    throw = runs[0][-1:]
    if not (throw and isinstance(throw[0], Throw) and runs[1:] and runs[1][-1:] == throw):
        return []
    names = [reduce(Game.push, run[:-1], game).player * (run[-1:] == throw) for run in runs]
    return names if names[0] != names[1] else []


def _to_a_throw(moves: Sequence[Move]) -> Sequence[Move]:
    """A throw alone, or a choice and what follows it."""
    return moves[:1] if moves and isinstance(moves[0], Throw) else moves[:2]
