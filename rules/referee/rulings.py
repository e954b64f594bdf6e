"""What a person's word does to a hypothesis. No later hypothesis undoes it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress

from rules.dice import UNKNOWN
from rules.errors import IllegalMoveError, RuleError
from rules.interface import THROWN, Chance, DiceMove, Move, Put, Throw
from rules.phrases import _, ngettext
from rules.referee.beam import absorbing
from rules.referee.cards import as_the_zones_lie, with_dice_found
from rules.referee.doubts import unknown_dice, with_each_face
from rules.referee.handling import Handling
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Die, Position, TrackedMove
from rules.referee.testimony import MISFIT, Testimony
from rules.referee.tracks import NOT_A_DIE, Observation

CUT_SHORT = math.log(0.1)  # that a recording ends in the middle of a turn
MOVES_BACK = 40  # how far a throw or a card is looked for that a person's entry fills in


def tapped(hypotheses: Sequence[Hypothesis], move: Move, seen: Observation) -> list[Hypothesis]:
    """Those in which it is the same player's move. It vouches only for the dice that it names."""
    best, game, found = hypotheses[0], hypotheses[0].position.game, list[Hypothesis]()
    # A move that needs every face is no sign against a rival with an unseen die.
    blind = [h for h in hypotheses[1:] if _has_unseen(h, best) and not _allows(h, move)]
    for hypothesis in (absorbing(best, blind), *hypotheses[1:]):
        other = hypothesis.position.game
        own = (other.ending_move() if move == game.ending_move() else None) or move
        names_dice = isinstance(move, DiceMove)
        counted = hypothesis.loose <= best.loose or not names_dice
        with suppress(RuleError) if found else nullcontext():
            after = played(hypothesis, own, seen).weighed(0 if names_dice else -other.surprise(own))
            found += [after] * (counted and other.belongs_to(own)[0] == game.belongs_to(move)[0])
    return found


def _has_unseen(rival: Hypothesis, best: Hypothesis) -> bool:
    lying = (die.face for die in rival.position.places.get(THROWN, ()))
    return UNKNOWN in lying or len(rival.position.unknown) > len(best.position.unknown)


def _allows(hypothesis: Hypothesis, move: Move) -> bool:
    with suppress(RuleError):
        return bool(hypothesis.position.game.push(move))
    return False


def vouched(hypotheses: Sequence[Hypothesis], testimony: Testimony) -> list[Hypothesis]:
    found = []
    for hypothesis in hypotheses:
        with suppress(RuleError):
            position = testimony.vouched(hypothesis.position)
            since = position.back_to(position.length - hypothesis.shown)[1]
            shown = hypothesis.shown * (not any(tracked.final for tracked in since))
            found.append(hypothesis._replace(position=position, shown=shown))
    if not found:
        raise IllegalMoveError(MISFIT)
    return found


def played(hypothesis: Hypothesis, move: Move, seen: Observation) -> Hypothesis:
    """With the dice in the picture that it can only mean."""
    hypothesis = hypothesis._replace(shown=0)
    if isinstance(move, Chance):
        return with_dice_found(_entered(hypothesis, move, seen), seen)
    if move == hypothesis.position.game.ending_move() and not isinstance(move, Put):
        hypothesis = _with_dice_brought(hypothesis, seen)
    dice = (
        Handling(hypothesis, seen).dice(hypothesis.position, move) if isinstance(move, Put) else ()
    )
    return hypothesis.at(
        hypothesis.position.play(move, dice, seen.number, True).with_automatic_moves()
    )


def _entered(hypothesis: Hypothesis, move: Chance, seen: Observation) -> Hypothesis:
    lying = [Die(n, track.face) for n, track in seen.present.items() if n in hypothesis.loose]
    try:
        dice = hypothesis.position.pick(lying, move.faces)
        position = hypothesis.position.play(move, dice, seen.number, final=True)
    except IllegalMoveError:
        if not (filled_in := next(_filled_in(hypothesis, move), None)):
            raise
        return filled_in
    scoring = position.game.scoring_moves()
    if len(scoring) == 1 and scoring == position.game.legal_moves():  # there is nothing to decide
        position = position.play(scoring[0], scene=seen.number, final=True)
    loose = hypothesis.loose - {die.id for die in dice}
    loose = loose if loose == hypothesis.loose else frozenset()
    return hypothesis._replace(position=position, loose=loose, thrown_in=seen.number, idle_throws=0)


def _filled_in(hypothesis: Hypothesis, move: Chance) -> Iterator[Hypothesis]:
    """In place of such a move whose dice the camera did not all see."""
    start, moves = hypothesis.position.back_to(hypothesis.position.length - MOVES_BACK)
    for at, old in reversed(list(enumerate(moves, start.length))):
        if isinstance(old.move, Chance) and old.move.showing(()) == move.showing(()):
            if UNKNOWN in old.move.faces:
                new = old.with_dice(hypothesis.position.pick(old.shown, move.faces))
                with suppress(RuleError):
                    position = hypothesis.position.replacing(at, at + 1, [new._replace(final=True)])
                    doubts = tuple(doubt for doubt in hypothesis.doubts if doubt.start != at)
                    yield hypothesis._replace(position=position, doubts=doubts)
            return


def _with_dice_brought(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """The provisional placements, made for good."""
    handling, game = Handling(hypothesis, seen), hypothesis.position.game
    moves = (move for move in game.legal_moves() if isinstance(move, Put))
    for move in sorted(moves, key=lambda move: -len(move.faces)):
        dice = handling.dice(hypothesis.position, move)
        tracks = (seen.present.get(hypothesis.track(die)) for die in dice)
        if all(track and track.brought_to == move.destination for track in tracks):
            return _with_dice_brought(played(hypothesis, move, seen), seen)
    return hypothesis


def corrected(hypothesis: Hypothesis, track: int, face: int, seen: Observation) -> Hypothesis:
    if face == NOT_A_DIE:
        return _without_die(hypothesis, track, seen)
    id_ = _id_of(hypothesis, track)
    try:
        before, origin = hypothesis.position.origin(id_)
    except IllegalMoveError:
        if track in seen.tracks:
            return hypothesis
        raise
    settled = before.length, origin.dice.index(id_)
    doubts = tuple(doubt for doubt in hypothesis.doubts if (doubt.start, doubt.die) != settled)
    position = hypothesis.position.rereading(id_, face, by_a_person=True)
    return hypothesis._replace(position=position, doubts=doubts)


def _without_die(hypothesis: Hypothesis, track: int, seen: Observation) -> Hypothesis:
    """What was taken for a die is none, so a real one may be missing."""
    if track not in seen.tracks and track not in hypothesis.held(seen.layout):
        raise IllegalMoveError(_("that die is not in the picture"))
    if track in hypothesis.loose:
        return hypothesis._replace(loose=hypothesis.loose - {track})
    id_, hypothesis = _id_of(hypothesis, track), hypothesis.unshown()
    if not any(die.id == id_ for dice in hypothesis.position.places.values() for die in dice):
        return hypothesis
    before, origin = hypothesis.position.origin(id_)
    if any(id_ in later.dice for later in hypothesis.position.back_to(before.length + 1)[1]):
        raise IllegalMoveError(_("that die is part of a move; undo the move first"))
    others = [die for die in origin.shown if die.id != id_]
    if not others:
        return without_last_throw(hypothesis._replace(loose=frozenset()), seen)[0]
    for dice in (others, [*others, *hypothesis.position.unseen((UNKNOWN,))]):
        with suppress(RuleError):
            span = before.length, before.length + 1
            return hypothesis.at(hypothesis.position.replacing(*span, [origin.with_dice(dice)]))
    raise IllegalMoveError(_("the game cannot do without that die; undo its throw first"))


def without_last_throw(
    hypothesis: Hypothesis, seen: Observation
) -> tuple[Hypothesis, frozenset[int]]:
    """Whether it was recorded, or fitted nothing. Also gives its tracks."""
    if lying := frozenset(hypothesis.loose & seen.present.keys()):
        return hypothesis._replace(loose=frozenset()), lying
    throw: TrackedMove | None = None
    position = hypothesis.position
    for before, tracked in hypothesis.position.history():
        earlier = throw and (
            tracked.scene != throw.scene or tracked.gist in before.game.scoring_moves()
        )
        if tracked.final or earlier:
            break
        throw, position = throw or (tracked if isinstance(tracked.move, Throw) else None), before
    if not (throw and throw.scene):
        raise IllegalMoveError(_("I saw no throw that could be taken back; try Undo"))
    doubts = tuple(doubt for doubt in hypothesis.doubts if doubt.end <= position.length)
    tracks = frozenset(track for die in throw.shown if (track := hypothesis.track(die)) > 0)
    return hypothesis._replace(position=position, doubts=doubts, shown=0, thrown_in=0), tracks


def at_the_end(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """Of a recording. Nobody clears the last throw away, and few stop filming in mid-turn."""
    game, ending = hypothesis.position.game, hypothesis.position.game.ending_move()
    if ending and (game.scoring_moves() or isinstance(ending, Put)):
        cleared = isinstance(ending, Put) and hypothesis.all_gone(seen)
        if game.push(ending).finished or len(game.legal_moves()) == 1 or cleared:
            hypothesis = played(hypothesis, ending, seen).weighed(-game.surprise(ending))
    return hypothesis.weighed(CUT_SHORT * hypothesis.position.game.mid_turn)


def accepted(hypothesis: Hypothesis) -> Hypothesis:
    """Every guess stands, and a die that nobody saw does its thrower the least good."""
    position = hypothesis.position
    while unknown := unknown_dice(position):
        position = _at_its_worst(position, unknown[0])
    return hypothesis._replace(position=position, doubts=(), shown=0)


def _at_its_worst(position: Position, id_: int) -> Position:
    before, throw = position.origin(id_)
    name = position.game.players[before.game.seat]
    if not (possible := [p for p in with_each_face(position, id_) if p.game.finished]):
        told = before.game.describe(throw.move)
        raise IllegalMoveError(
            _("no face fits the unseen die in “{told}”; mend it on the timeline", told=told)
        )
    worst = max if position.game.lowest_wins else min
    return worst(possible, key=lambda other: other.game.totals[name])


def as_it_lies(hypothesis: Hypothesis, seen: Observation) -> Hypothesis:
    """The dice in view become the turn: all of it, or the throw that is due."""
    hypothesis = hypothesis._replace(shown=0)
    game, ending = hypothesis.position.game, hypothesis.position.game.ending_move()
    in_view = [Die(n, track.face) for n, track in seen.in_sight.items() if not track.printed]
    if seen.layout.own_dice:
        hypothesis = played(hypothesis, ending, seen) if ending and not game.due() else hypothesis
        hypothesis = as_the_zones_lie(hypothesis, seen, final=True)
        in_view = [
            die
            for die in in_view
            if die.id in hypothesis.loose and not seen.tracks[die.id].brought_to
        ]
    elif not in_view and ending:
        return played(hypothesis, ending, seen)
    for position in _starting_points(hypothesis.position):
        held = hypothesis.at(position).held(seen.layout)
        free = [die for die in in_view if die.id not in held]
        for due in (
            position.game.due()
            if free and (seen.layout.own_dice or held <= seen.present.keys())
            else ()
        ):
            with suppress(RuleError):
                move = due.move.showing(tuple(die.face for die in free))
                thrown = position.play(move, free, seen.number, final=True)
                doubts = tuple(doubt for doubt in hypothesis.doubts if doubt.end <= position.length)
                return hypothesis._replace(position=thrown, loose=frozenset(), doubts=doubts)
    if seen.layout.own_dice:
        return hypothesis._replace(loose=frozenset())
    raise IllegalMoveError(
        ngettext(
            "I see {n} die, which does not fit {name}'s turn",
            "I see {n} dice, which does not fit {name}'s turn",
            len(in_view),
            name=game.player,
        )
    )


def _starting_points(position: Position) -> Iterator[Position]:
    """Where a throw could be due: now, earlier in the turn, or in the next."""
    yield position
    for before, tracked in position.history():
        if before.game.turn != position.game.turn or not isinstance(tracked.move, Throw | Put):
            break
        if isinstance(tracked.move, Throw):
            yield before
    if ending := position.game.ending_move():
        with suppress(RuleError):
            yield position.play(ending, final=True)


def _id_of(hypothesis: Hypothesis, track: int) -> int:
    return next((id_ for id_, tracks in hypothesis.moved.items() if track in tracks), track)
