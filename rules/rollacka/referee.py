"""Turns scenes into Rollacka moves.

Only a throw or a cleared table makes a move. Sliding dice about or picking some up makes none, so
players can change their minds until the rest land.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import ClassVar, TypeAlias

from rules.dice import count_dice, without
from rules.errors import IllegalMoveError
from rules.gaps import THROWN_UNSEEN
from rules.rollacka import turn
from rules.rollacka.game import Game
from rules.rollacka.moves import Bonus, Keep, Move, Roll
from rules.rollacka.throws import Aside, fits, same_throw, unseen_keeps, unseen_last_throw
from rules.rollacka.turn import At
from rules.ruling import DID_NOT_COUNT, Option, Ruling, held
from rules.scene import Scene, SeenDie, faces_of, tracks_of

Dice: TypeAlias = Sequence[SeenDie]
MOST_GLIMPSES = 12
MOST_KEEPS_OFFERED = 8
HARDLY_THROWN = 0.2


@dataclass(frozen=True)
class Referee:
    faces_stand: ClassVar[bool] = True
    aside: Aside = Aside()  # noqa: RUF009

    def judge(self, position: At, scene: Scene) -> Ruling[Game]:
        if position.game.finished:
            return Ruling.plain(position)
        if scene.cleared:
            return self._cleared(position, scene)
        if position.game.numbers and any(die.motion == "found" for die in scene.dice):
            return self._resumed(position, scene)
        at, fresh = self._sort_out(position, scene)
        if not fresh:
            return Ruling.plain(_glimpsed(at, scene))
        unclear = {die.track for die in fresh if not die.sure}
        at = replace(at, memory=_unclear(at) | unclear)
        waiting = [die for die in scene.dice if die.track in at.loose]
        surely_dice = [die for die in fresh if not die.perhaps_no_die]
        perhaps = [die for die in scene.dice if not die.new and HARDLY_THROWN < die.thrown < 0.5]
        for thrown in (waiting + fresh, fresh, surely_dice, fresh + perhaps):
            if thrown and (ruling := self._throw(at, thrown, scene)):
                return _unless_turned_over(at, thrown, scene, ruling)
        return self._misfit(at, waiting + fresh, scene)

    def enter(self, position: At, move: Move, seen: Dice = ()) -> At:
        if isinstance(move, Bonus):
            pushed = position.push(move)
            return replace(position, game=pushed.game, made=pushed.made)
        dice = turn.rolled(position) if isinstance(move, Keep) else held(seen)
        return turn.make(position, type(move), position.pick(dice, move.faces))

    def play(self, position: At, move: Move, scene: Scene) -> Ruling[Game]:
        waiting = [die for die in scene.dice if die.track in position.loose]
        at = self.enter(position, move, waiting)
        if isinstance(move, Bonus):
            return Ruling.plain(at)
        if isinstance(move, Keep):
            ruling = self._throw(at, waiting, scene) if waiting else None
            return ruling or Ruling.plain(replace(at, loose=position.loose))
        if len(at.game.roll) == 1:
            at = turn.finished(at)  # there is nothing to decide
        return replace(Ruling.plain(at), takes_up=position.loose)

    def as_it_lies(self, position: At, scene: Scene) -> At:
        """The dice in view become the turn: all of it, or the throw that is due."""
        game = position.game
        if game.finished or not scene.dice:
            return turn.finished(position)
        for dice in (self._turn_dice(position, scene), scene.dice):
            if mended := turn.made_of(position, held(dice)):
                return mended
            for at in (position, turn.finished(position)):
                if not at.game.roll and dice and len(dice) == at.game.dice_in_play:
                    return turn.throw(at, held(dice))
        seen, due = count_dice(len(scene.dice)), turn.unplayed(position).game.dice_in_play
        raise IllegalMoveError(f"I see {seen}, and {game.player}'s turn takes {due}")

    def dealt(self, position: At) -> At:
        return position

    def spent_tracks(self, position: At) -> set[int]:
        moves = [made for made in position.made if not isinstance(made.move, Bonus)]
        rolls = [(roll, keep) for roll, keep in pairwise(moves) if isinstance(roll.move, Roll)]
        return {track for roll, keep in rolls for track in set(roll.tracks) - set(keep.tracks)}

    def _turn_dice(self, at: At, scene: Scene) -> list[SeenDie]:
        """Leaves out the spare dice."""
        ours = at.loose | {track for track, _ in turn.set_aside(at) + turn.rolled(at)}
        return [die for die in scene.dice if die.track in ours]

    def _sort_out(self, at: At, scene: Scene) -> tuple[At, list[SeenDie]]:
        """The dice just thrown, apart from any that were only put back or put in the zone."""
        new = [die for die in scene.dice if die.new]
        put_down = [die for die in new if die.motion == "placed"]
        unlinked = turn.faces(filter(turn.unseen, turn.rolled(at)))
        if at.loose:  # more likely the die that was missing from that throw
            put_down = []
        elif unlinked and not at.glimpses:  # perhaps the first sight of a throw entered by hand
            put_down = put_down if without(faces_of(new), unlinked) else new
        elif self.aside.where == "zone":
            put_down = [die for die in put_down if self.aside.zone.holds(die)]
        elif len(put_down) > 1 and not unlinked:  # a cup was lifted
            put_down = []
        at, adopted = at.adopting(put_down, turn.lost(at, tracks_of(_others(scene, ()))))
        return at, [die for die in new if die.track not in adopted]

    def _cleared(self, at: At, scene: Scene) -> Ruling[Game]:
        roll = {track for track, _ in turn.rolled(at)}
        some_taken = any(0 < len(roll & set(tracks_of(g.dice))) < len(roll) for g in at.glimpses)
        # They may be about to repeat a throw that did not count, or have kept a die that I missed.
        if (
            at.loose
            or any(map(turn.unseen, turn.rolled(at)))
            or (self.aside.where == "out-of-view" and some_taken)
        ):
            return Ruling.plain(replace(_glimpsed(at, scene), loose=frozenset(), hint=""))
        kept_all = Option(f"No, {at.game.player} kept all", replace(turn.finished(at), hint=""))
        others = self._after_unseen_throw(at, kept_all)
        return Ruling([kept_all, *others], _missed(at) if others else "")

    def _after_unseen_throw(self, at: At, kept_all: Option[Game]) -> list[Option[Game]]:
        """Other endings for a turn, each followed by whatever follows `kept_all`."""
        if (
            not at.game.roll
            or kept_all.position.game.aside
            or len(kept_all.position.made) <= len(at.made)
        ):
            return []
        since = kept_all.position.made[len(at.made) + 1 :]
        return [
            replace(option, position=option.position.rewritten(option.position.made + since))
            for option in unseen_last_throw(at, self.aside)
        ]

    def _resumed(self, at: At, scene: Scene) -> Ruling[Game]:
        """Dice that were already lying there are no throw, unless the players say so."""
        game = at.game
        at, adopted = at.adopting(scene.dice, turn.lost(at, ()))
        strangers = [die for die in scene.dice if die.track not in adopted]
        options = [Option("No", at)]
        if strangers and (ruling := self._throw(at, strangers, scene)):
            options.append(replace(ruling.options[0], label="Yes"))
        elif not game.roll or not any(map(turn.unseen, turn.rolled(at))):
            return Ruling.plain(at)
        elif len(scene.dice) == turn.unplayed(at).game.dice_in_play:
            options.append(Option("Yes", turn.throw(turn.unplayed(at), held(scene.dice))))
        return Ruling(options, THROWN_UNSEEN if len(options) > 1 else "")

    def _throw(self, at: At, thrown: Dice, scene: Scene) -> Ruling[Game] | None:
        lying = _others(scene, thrown)
        found = fits(at, held(thrown), lying, self.aside)
        if not found:
            return None
        options, taken = [fit.option for fit in found], frozenset(tracks_of(thrown))
        unseen = [other for option in options for other in self._after_unseen_throw(at, option)]
        plain = len(found) == 1 and found[0].plain
        if any(map(turn.unseen, turn.rolled(at))) and not options[0].position.game.aside:
            hidden = unseen_keeps(at, held(thrown), lying)[:MOST_KEEPS_OFFERED]
            options, plain = options + hidden, plain and not hidden
        anyway = self._counted_anyway(at, thrown, scene)
        if anyway and _unclear(at).intersection(turn.last_thrown_again(at)):
            plain = False  # a tilted die is hard to read, and so was that one
        if plain and not unseen:
            return Ruling(options, takes_up=taken)
        options += [*unseen, *anyway]
        options.append(Option(DID_NOT_COUNT, replace(at, loose=taken)))
        asked = _missed(at) if plain else f"What did {at.game.player} keep?"
        # With one die of the last throw unseen, another missed one would fit just as well.
        blind = any(map(turn.unseen, turn.rolled(at)))
        return Ruling(options, asked, max(taken) if blind else None, takes_up=taken)

    def _counted_anyway(self, at: At, thrown: Dice, scene: Scene) -> list[Option[Game]]:
        """For dice that had been set aside: the last throw may only have righted a tilted die."""
        lying = tracks_of(_others(scene, thrown))
        if len(at.game.roll) != 1 or not at.game.aside:
            return []
        before = turn.without_last(turn.without_last(at, Roll), Keep)
        kept = at.made[turn.last_index(at, Keep)].dice
        righted = same_throw(before, kept, turn.rolled(at)).position
        stay = [die for die in turn.rolled(righted) if die[0] in lying]
        if not stay or len(stay) + len(thrown) != len(righted.game.roll):
            return []
        again = turn.throw(turn.make(righted, Keep, stay), held(thrown))
        return [Option("It counts: the die before was tilted", again)]

    def _misfit(self, at: At, thrown: Dice, scene: Scene) -> Ruling[Game]:
        game, tracks, seen = at.game, frozenset(tracks_of(thrown)), count_dice(len(thrown))
        lying, dice = _others(scene, thrown), held(thrown)
        wait = replace(at, loose=tracks, hint="")
        if not game.numbers and len(thrown) == 2:
            return Ruling.plain(replace(wait, hint="A double: throw one of them again"))
        if not game.numbers and len(thrown) > 3:
            asked = f"I see {seen}, but I have not seen the two numbers. Enter them by hand."
            return Ruling([Option(DID_NOT_COUNT, wait)], asked, wants="numbers", awaits=tracks)
        tilted = self._counted_anyway(at, thrown, scene)
        if len(thrown) == len(game.roll) == 1 and not tilted:
            tilted = [same_throw(at, [], dice)]
        hidden = self._hidden_keeps(at, thrown, scene)
        between_turns = not game.roll and not game.aside
        if between_turns and not hidden and len(thrown) < min(3, game.dice_in_play - 1):
            return Ruling.plain(wait)  # somebody is toying with a die
        # A faint sign of one more die, or a die that was missed before, makes a good guess.
        likely = [
            Option(f"The unclear thing is a die showing {face}", fit.option.position)
            for face in faces_of(scene.doubtful[:1])
            for fit in fits(at, dice + at.unseen((face,)), lying, self.aside)[:1]
        ]
        if any(map(turn.unseen, turn.rolled(at))) or self.aside.where == "out-of-view":
            likely += hidden[:1]
        # Whatever was done to them, the dice that lie there most likely are the turn.
        if mended := turn.made_of(at, held(self._turn_dice(wait, scene))):
            likely.append(Option("Count the dice as they lie", mended))
        options = [*tilted, *likely, Option(DID_NOT_COUNT, wait), *hidden]
        short = len(thrown) < max(game.dice_in_play, turn.finished(at).game.dice_in_play)
        advice = " If one fell, throw it again." if short else ""
        return Ruling(
            list({option.label: option for option in options}.values()),
            f"I see {seen} thrown, which does not fit {game.player}'s turn.{advice}",
            short_beside=max(tracks) if short else None,
            awaits=tracks,
            takes_up=tracks if at.loose <= tracks else frozenset(),
        )

    def _hidden_keeps(self, at: At, thrown: Dice, scene: Scene) -> list[Option[Game]]:
        just_ended = bool(at.made) and isinstance(at.made[-1].move, Keep) and not at.game.aside
        if self.aside.where == "out-of-view" and just_ended:
            at = turn.without_last(at, Keep)  # they may have taken every die in one go
        options = unseen_keeps(at, held(thrown), _others(scene, thrown))
        return options[:MOST_KEEPS_OFFERED]


def _unless_turned_over(at: At, thrown: Dice, scene: Scene, ruling: Ruling[Game]) -> Ruling[Game]:
    """A die that a hand put down on another face keeps the one that it landed on."""
    lost = turn.lost(at, tracks_of(_others(scene, thrown)))
    if len(thrown) != 1 or len(lost) != 1 or thrown[0].thrown > HARDLY_THROWN:
        return ruling
    (track, face), (die,) = lost[0], thrown
    turned = Option(f"No, it is still a {face}", at.retracked({track: die.track}))
    asked = f"A {face} now shows {die.face}, and I did not see it roll. Was it thrown?"
    return Ruling([turned, replace(ruling.options[0], label="Yes")], asked)


def _glimpsed(at: At, scene: Scene) -> At:
    return replace(at, glimpses=(*at.glimpses, scene)[-MOST_GLIMPSES:])


def _unclear(at: At) -> frozenset[int]:
    """The dice that were hard to read, which is all that this referee keeps in memory."""
    return frozenset(at.memory or ())


def _others(scene: Scene, thrown: Dice) -> list[SeenDie]:
    tracks = tracks_of(thrown)
    return [die for die in (*scene.dice, *scene.covered) if die.track not in tracks]


def _missed(at: At) -> str:
    return f"Did I miss {at.game.player}'s last throw?"
