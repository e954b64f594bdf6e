"""Turns scenes into Rollacka moves, for tables where dice set aside stay in view.

Only a throw or a cleared table makes a move. Sliding dice about or picking some up makes none, so
players can change their minds: what they kept is whatever still lies there when the rest land.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

from rules.dice import Faces, count_dice, spell, without
from rules.rollacka.game import Game
from rules.rollacka.moves import Keep, Move, Numbers, Roll
from rules.scene import Option, Question, Ruling, Scene, SeenDie

Dice: TypeAlias = Sequence[SeenDie]
WORTH_KEEPING = 3  # a further throw averages 3.5


class Referee:
    """Remembers only what the game cannot tell it, so taps and undo never put it out of step."""

    def __init__(self) -> None:
        self._spare: set[int] = set()  # tracks that lay idle through a turn's first throw
        self._last_throw: tuple[int, set[int]] = (0, set())  # its size, and what lay idle
        self._loose: set[int] = set()  # thrown, but not yet part of a move
        self._unrecorded = False  # a throw has gone by that made no move

    def judge(self, game: Game, scene: Scene) -> Ruling[Move]:
        if game.finished:
            return Ruling()
        if scene.cleared:
            return self._cleared(game)
        found = [die for die in scene.dice if die.motion == "found"]
        if found and game.numbers:
            return _resumed(game, found)
        fresh = [die for die in scene.dice if die.motion in ("tumbled", "found")]
        if not fresh:
            return Ruling()
        self._loose |= {die.track for die in fresh}
        ruling = self._throw(game, scene, fresh) or self.reconsider(game, scene)
        return ruling if ruling.moves else self._puzzled(game, scene)

    def reconsider(self, game: Game, scene: Scene) -> Ruling[Move]:
        """Tries the unrecorded dice as one throw: after a late die, or a person's correction."""
        return self._throw(game, scene, self.loose_dice(scene)) or Ruling()

    def loose_dice(self, scene: Scene) -> list[SeenDie]:
        return [die for die in scene.dice if die.track in self._loose]

    def drop_loose_dice(self) -> None:
        self._loose, self._unrecorded = set(), False

    def _throw(self, game: Game, scene: Scene, thrown: Dice) -> Ruling[Move] | None:
        faces = _faces(thrown)
        lying = [die for die in (*scene.dice, *scene.covered) if die not in thrown]
        if not thrown:
            return None
        if game.roll:
            ruling = self._after_roll(game, faces, lying)
        elif len(faces) != game.dice_in_play:
            ruling = None
        elif game.numbers:
            ruling = Ruling((Roll(faces),))
        else:
            ruling = Ruling((Numbers(faces),)) if faces[0] != faces[1] else None
        if ruling is None:
            return None
        ends_turn = bool(game.roll) and ruling.moves[0] == Keep(game.roll)
        self._last_throw = len(thrown), {die.track for die in lying}
        question = ruling.question or _check_reading(thrown, ruling.moves)
        if ends_turn and self._loose - {die.track for die in thrown}:
            question = _check_turn(game, ruling.moves)
        self.drop_loose_dice()
        return Ruling(ruling.moves, tuple(thrown), question)

    def _after_roll(self, game: Game, faces: Faces, lying: Dice) -> Ruling[Move] | None:
        """A throw after a throw: the same player's again, or the next turn's first."""
        # Settled only now, because an answer may have changed what the last throw was.
        if not game.aside and len(game.roll) == self._last_throw[0]:
            self._spare = self._last_throw[1]
        finish = Keep(game.roll)
        next_turn: tuple[Move, ...] = ()
        if len(faces) == game.push(finish).dice_in_play:
            next_turn = (finish, Roll(faces))
        in_turn = [die for die in lying if die.track not in self._spare]
        choices = _kept_choices(game, _faces(in_turn), len(game.roll) - len(faces))
        if not choices:
            return Ruling(next_turn) if next_turn else None
        options = [
            Option[Move](f"{game.player} kept {spell(kept)}", (Keep(kept), Roll(faces)))
            for kept in choices
        ]
        # At the end of a round, one die kept looks just like one die left over.
        if next_turn and not (in_turn[0].motion == "carried" or _plainly_goes_on(game, choices[0])):
            at = len(options) if _sensible(game, choices[0]) else 0
            options.insert(at, Option(f"{game.player} kept all; this is the next turn", next_turn))
        certain = len(options) == 1 and len(in_turn) == len(game.aside) + len(choices[0])
        question = Question(f"What did {game.player} keep?", (*options, Option("Something else")))
        return Ruling(options[0].moves, question=None if certain else question)

    def _cleared(self, game: Game) -> Ruling[Move]:
        moves = (Keep(game.roll),) if game.roll else ()
        missed = self._unrecorded and bool(game.numbers)
        self.drop_loose_dice()
        return Ruling(moves, question=_check_turn(game, moves) if missed else None)

    def _puzzled(self, game: Game, scene: Scene) -> Ruling[Move]:
        thrown = self.loose_dice(scene)
        if not game.numbers and len(thrown) == 2:
            return Ruling(question=Question("A double: throw one of the two dice again.", ()))
        self._unrecorded = True
        seen = f"I see {count_dice(len(thrown))} thrown"
        if game.roll:
            kept = [die for die in scene.dice if die.track not in self._loose | self._spare]
            problem = f"{seen} and {len(kept)} set aside, which does not fit {game.player}'s turn."
        else:
            problem = f"{seen}, but {game.player} has {game.dice_in_play} to throw."
        advice = "If a die fell or is out of view, throw it again. Or enter the throw by hand."
        return Ruling(question=Question(f"{problem} {advice}", (Option("That didn't count"),)))


def _faces(dice: Dice) -> Faces:
    return tuple(die.face for die in dice)


def _kept_choices(game: Game, lying: Faces, count: int) -> list[Faces]:
    """The ways in which `count` dice of the roll can be lying beside those set aside before."""
    others = without(lying, game.aside)
    from_roll = without(others, without(others, game.roll))
    if count < 1 or without(game.aside, lying):
        return []
    best_first = sorted(from_roll, key=lambda face: (face not in game.numbers, face))
    return list(dict.fromkeys(combinations(best_first, count)))


def _sensible(game: Game, kept: Faces) -> bool:
    return all(face in game.numbers or face == min(game.roll) for face in kept)


def _plainly_goes_on(game: Game, kept: Faces) -> bool:
    """The kept dice are good ones, and stopping would have meant keeping a bad one."""
    stopping = game.provisional
    bad_die = stopping is not None and any(box.points > WORTH_KEEPING for box in stopping.boxes)
    return bad_die and _sensible(game, kept)


def _resumed(game: Game, found: Dice) -> Ruling[Move]:
    """Dice that were already lying there are no throw, unless the players say so."""
    faces = _faces(found)
    if game.roll and without(game.aside + game.roll, faces):
        text = f"These are not the dice of {game.player}'s last throw. Enter any throw I missed."
        return Ruling(question=Question(text, (Option("Go on"),)))
    if not game.roll and len(faces) == game.dice_in_play:
        options = (Option[Move]("No"), Option[Move]("Yes", (Roll(faces),)))
        return Ruling((), tuple(found), Question(f"Are these dice {game.player}'s throw?", options))
    return Ruling()


def _check_reading(thrown: Dice, moves: tuple[Move, ...]) -> Question[Move] | None:
    doubtful = [str(die.face) for die in thrown if not die.sure]
    text = f"I am not sure of the {' and the '.join(doubtful)}. Tap a die if it is wrong."
    return Question(text, (Option("It is right", moves),)) if doubtful else None


def _check_turn(game: Game, moves: tuple[Move, ...]) -> Question[Move]:
    text = f"I could not follow a throw in {game.player}'s turn. Check the scorecard."
    options = [Option("It is right", moves)]
    if moves:
        options.append(Option("Reopen the turn"))
    return Question(text, tuple(options))
