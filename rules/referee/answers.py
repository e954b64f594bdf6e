"""Answers that judge no scene again: to a notice, or about scenes that are no longer at hand."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.errors import IllegalMoveError, RuleError
from rules.interface import Chance, Move, faces_in
from rules.referee.beam import absorbing
from rules.referee.doubts import Account, Choice, Doubt
from rules.referee.hypothesis import Hypothesis, Thrower
from rules.referee.position import Position, parting
from rules.referee.questions import moves_of
from rules.referee.seats import Seats
from rules.referee.testimony import MISFIT


def answered(
    hypotheses: Sequence[Hypothesis], doubt: Doubt, choice: Choice, wait: int
) -> list[Hypothesis]:
    best = hypotheses[0]
    alike = [h for h in hypotheses if _agree(best.position, h.position, doubt.start)]
    # Rivals that parted earlier become doubts, unless they deny that play ever got so far.
    earlier = [h for h in hypotheses if h not in alike and h.position.length >= doubt.start]
    more = [d for d in absorbing(best, earlier, wait).doubts if d not in best.doubts]
    for other in more:
        alike = [hypothesis.doubting(other) for hypothesis in alike]
    if doubt.die is not None and choice.face:
        id_ = best.position.back_to(doubt.start)[1][0].dice[doubt.die]
        fitting = _with_face(alike, doubt, id_, choice.face)
    else:
        fitting = [*_with_account(alike, doubt, doubt.meant_by(choice))]
    if not fitting:
        raise IllegalMoveError(MISFIT)
    return fitting


def dismissing(hypotheses: Sequence[Hypothesis], notice: Doubt) -> list[Hypothesis]:
    """It vouches for no move, so rivals stay, unless it is about the moves that they add."""
    last = hypotheses[0].position
    if notice.kind == "uncounted":
        further = (h for h in hypotheses if h.position.length > last.length == notice.end)
        denied = [h for h in further if _agree(last, h.position, notice.start)]
        hypotheses = [h for h in hypotheses if not any(h is other for other in denied)]
    if notice.kind == "astray":  # so it is the seats that have changed
        thrower = Thrower(-1, 0, in_step=last.game.turn)
        hypotheses = [h._replace(seats=Seats(), thrower=thrower) for h in hypotheses]
    return [h._replace(doubts=tuple(d for d in h.doubts if d.id != notice.id)) for h in hypotheses]


def _with_face(
    hypotheses: Sequence[Hypothesis], doubt: Doubt, id_: int, face: int
) -> list[Hypothesis]:
    def says_so(hypothesis: Hypothesis) -> bool:
        return any((id_, face) in t.shown for t in hypothesis.position.back_to(doubt.start)[1][:1])

    fitting = []
    for hypothesis in [*filter(says_so, hypotheses)] or hypotheses:
        with suppress(RuleError):
            position = hypothesis.position.rereading(id_, face, by_a_person=True)
            # A die that was seen is held to its face by its track.
            position = position.vouching_for(doubt.start) if id_ < 0 else position
            fitting.append(_settled(hypothesis, doubt, position, changed=not says_so(hypothesis)))
    return fitting


def _with_account(
    hypotheses: Sequence[Hypothesis], doubt: Doubt, accounts: Sequence[Account]
) -> Iterator[Hypothesis]:
    """An answer vouches for one move. What the accounts that begin so differ in is still open."""
    start, firsts = doubt.start, {a.moves[:1] for a in accounts}
    for hypothesis in hypotheses:
        position = hypothesis.position
        own = next((d for d in hypothesis.doubts if d.id == doubt.id), None)
        hypothesis = hypothesis.weighed(math.log(own.probability)) if own else hypothesis
        if moves_of(position, start, start + 1) in firsts:
            yield _settled(hypothesis, doubt, position.vouching_for(start))
        for account in own.accounts[1:] if own else ():
            with suppress(RuleError):
                if own and account.moves[:1] in firsts:
                    retold = _retold(position, own, account.moves).vouching_for(start)
                    yield _settled(hypothesis.weighed(math.log(account.odds)), own, retold, True)


def _settled(
    hypothesis: Hypothesis, doubt: Doubt, position: Position, changed: bool = False
) -> Hypothesis:
    """At that position, without the doubt or any that the change has made meaningless."""
    shift = position.length - hypothesis.position.length
    others = (
        d for d in hypothesis.doubts if d.id != doubt.id and not (changed and d.overlaps(doubt))
    )
    doubts = (
        replace(d, start=d.start + shift, end=d.end + shift) if d.start >= doubt.end else d
        for d in others
    )
    shown = hypothesis.shown * (
        hypothesis.position.length - hypothesis.shown >= doubt.end or doubt.one_die
    )
    return hypothesis._replace(
        position=position.with_automatic_moves(), doubts=tuple(doubts), shown=shown
    )


def _retold(position: Position, doubt: Doubt, moves: tuple[Move, ...]) -> Position:
    """Its throws take their dice from those that they replace, as far as the faces agree."""
    trial, since = position.back_to(doubt.start)
    old = since[: doubt.end - doubt.start]
    dice = [die for tracked in old if isinstance(tracked.move, Chance) for die in tracked.shown]
    trial = replace(trial, lowest_id=position.lowest_id)
    for at, move in enumerate(moves):
        seen = [die for die in dice if die.face]
        picked = trial.pick(seen, faces_in(move)) if isinstance(move, Chance) else ()
        dice = [die for die in dice if die not in picked]
        trial = trial.play(move, picked, old[min(at, len(old) - 1)].scene)
    return position.replacing(doubt.start, doubt.end, trial.back_to(doubt.start)[1])


def _agree(first: Position, second: Position, moves: int) -> bool:
    """On that many moves from the start."""
    shared = parting(first, second)[0].length
    return shared >= moves or moves_of(first, shared, moves) == moves_of(second, shared, moves)
