"""The referee: its likeliest hypotheses, what scenes do to them, and what people's word does."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from rules.errors import IllegalMoveError, RuleError
from rules.interface import THROWN, Board, DieView, Game, Move, Setup, Tabletop
from rules.interface.arrangements import Arrangement
from rules.phrases import _, ngettext
from rules.referee import rulings
from rules.referee.answers import answered, dismissing
from rules.referee.beam import absorbing, merged
from rules.referee.cards import with_dice_found
from rules.referee.colours import look_alikes
from rules.referee.doubts import AS_THEY_LIE, Choice, Doubt, about_unknown_dice, notice
from rules.referee.hypothesis import Hypothesis
from rules.referee.position import Position
from rules.referee.rates import REMEMBERED, Tally, habits_in
from rules.referee.result import Result
from rules.referee.scene import Scene
from rules.referee.search import extended, retried, shown
from rules.referee.testimony import MISFIT, Testimony
from rules.referee.tracks import NOT_A_DIE, Observation

MOST_REPLAYED = 48  # scenes, taps and answers
INEXPLICABLE = -11.0  # the log-likelihood of a scene under all that the model leaves out
UNEXPLAINED = _("I could not make sense of the dice after this. Please check the score.")


Event: TypeAlias = Scene | Move | Testimony | Doubt  # the last is a notice that was dismissed


class Checkpoint(NamedTuple):
    """An event, and how things stood before it."""

    seen: Observation
    hypotheses: Sequence[Hypothesis]
    event: Event


@dataclass(frozen=True)
class Referee:
    """Frozen, so that any can be gone back to. What cannot be done raises a `RuleError`."""

    setup: Setup
    seen: Observation
    hypotheses: Sequence[Hypothesis]  # the best first
    recent: tuple[Checkpoint, ...] = ()  # which can be judged again

    @classmethod
    def resume(
        cls,
        setup: Setup,
        moves: Iterable[tuple[Move, bool]] = (),
        doubts: Iterable[Doubt] = (),
        habits: Tally | None = None,
    ) -> "Referee":
        """From moves alone, each with whether it is a person's. No die is yet linked to a track."""
        position, layout = Position(setup.start(), {}), setup.layout()
        for move, final in moves:
            position = position.play(move, final=final)
        own = tuple(doubt for doubt in doubts if not doubt.unseen)  # those follow from the moves
        tally = {**(habits or {}), **({"kept away": REMEMBERED} if layout.kept_away else {})}
        best = Hypothesis(position.with_automatic_moves(), tally=tally, doubts=own)
        return cls(setup, Observation(layout), [best])

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0]

    @property
    def position(self) -> Position:
        return self.best.position

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def moves(self) -> list[Move]:
        return [tracked.move for tracked in self.position.back_to(0)[1]]

    @property
    def habits(self) -> Tally:
        """What has been learnt of the table, for the next game."""
        return habits_in(self.best.tally)

    # Scenes

    def see(self, scene: Scene) -> "Referee":
        return self._after(scene)

    def _after(self, event: Event, said: Sequence[Testimony] = ()) -> "Referee":
        """`said` is what people are going to say, if this has all happened before."""
        match event:
            case Scene():
                after = self._seeing(event, said)
            case Testimony():
                after = self._going_on_with(rulings.vouched(self.hypotheses, event))
            case Doubt():
                after = self._going_on_with(dismissing(self.hypotheses, event))
            case _:
                after = self._going_on_with(rulings.tapped(self.hypotheses, event, self.seen))
        checkpoint = Checkpoint(self.seen, self.hypotheses, event)
        return replace(after, recent=(*self.recent[1 - MOST_REPLAYED :], checkpoint))

    def _seeing(self, scene: Scene, said: Sequence[Testimony]) -> "Referee":
        seen = self.seen.after(scene)
        ends = extended(self.hypotheses, seen, said) or [self.best.weighed(INEXPLICABLE)]
        hypotheses = merged(ends)
        likelihood = max(end.log_prob for end in ends)
        if likelihood < INEXPLICABLE + 3 and (before := self.best.unshown().position).last:
            odds = math.exp(min(3, INEXPLICABLE - likelihood))
            doubt = replace(notice(UNEXPLAINED, before, kind="lost"), odds=odds)
            hypotheses = [
                h.doubting(doubt) if h.position.length >= before.length else h for h in hypotheses
            ]
        return Referee(self.setup, seen, [shown(each, seen) for each in hypotheses])

    def knowing_the_table(
        self, other: "Referee", told: Mapping[int, int] | None = None
    ) -> "Referee":
        """With the dice, seats and habits that another has seen. `told` replaces people's word."""
        known, seen = other.best, other.seen if told is None else other.seen.telling(told)
        best = self.best._replace(colours=known.colours, seats=known.seats, tally=known.tally)
        thrower = best.thrower._replace(in_step=self.game.turn)
        best = with_dice_found(best._replace(thrown_in=seen.number, thrower=thrower), seen)
        return Referee(self.setup, seen, [best]).after_undo()

    def with_setup(self, setup: Setup) -> "Referee":
        """For zones that have moved."""
        return Referee(setup, self.seen.with_layout(setup.layout()), self.hypotheses)

    def finish(self) -> "Referee":
        """The recording has ended, so no throw will follow the last."""
        ended = [rulings.at_the_end(hypothesis, self.seen) for hypothesis in self.hypotheses]
        return Referee(self.setup, self.seen, merged(ended))

    # Doubts

    @cached_property
    def doubts(self) -> list[Doubt]:
        """Every score that rests on a close call, oldest first."""
        found = {d.id: d for d in (*self._settled.doubts, *about_unknown_dice(self.position))}
        return sorted((d for d in found.values() if d.marked), key=lambda doubt: doubt.start)

    @property
    def probabilities(self) -> list[float]:
        """By seat, that its score is right. Doubts too slight to be marked count as well."""
        doubts = {*self._settled.doubts, *self.doubts}
        return [
            math.prod(
                doubt.probability for doubt in doubts if seat in doubt.seats or not doubt.seats
            )
            for seat in range(len(self.game.players))
        ]

    @property
    def result(self) -> Result:
        return Result(self.game, self.doubts, probabilities=self.probabilities)

    @property
    def question(self) -> Doubt | None:
        """The latest doubt that the table has had its chance to settle, for a round or so."""
        game, over = self.game, self.game.finished
        # Whether a throw counted comes before what a die of it showed.
        wider = [doubt for doubt in self.doubts if doubt.accounts]
        open_ = [d for d in self.doubts if not (d.one_die and any(map(d.overlaps, wider)))]
        # One that is about no move in particular has no score to be marked on instead.
        ripe = [d for d in open_ if over or 0 <= d.waited(game) <= self._round or not d.seats]
        ready = [d for d in open_ if d in ripe or any(d.turn == last.turn for last in ripe[-1:])]
        return next((d for d in ready if d is ripe[-1] or d.leads_to(ripe[-1])), None)

    @cached_property
    def _settled(self) -> Hypothesis:
        """The best alone, with its rivals turned into doubts."""
        best, *rivals = self.hypotheses
        alike = [rival for rival in rivals if best.shown and rival.state == best.state]
        apart = [rival for rival in rivals if not any(rival is other for other in alike)]
        return absorbing(absorbing(best, alike), apart, self._round)

    @property
    def _round(self) -> int:
        """In turns, until the same player has thrown again."""
        return len(self.game.players) + 1

    # People's word

    def play(self, move: Move) -> "Referee":
        if isinstance(move, Arrangement):
            return self._going_on_with([rulings.played(self._settled, move, self.seen)])
        return self._after(move)

    def answer(self, doubt_id: str, choice: Choice) -> "Referee":
        doubt = next(doubt for doubt in self.doubts if doubt.id == doubt_id)
        if not (doubt.accounts or doubt.one_die):
            return (self.go_on() if choice.id == AS_THEY_LIE else self)._after(doubt)
        die, told = None, {}
        if doubt.die is not None and choice.face:
            die = self.position.back_to(doubt.start)[1][0].shown[doubt.die]
            told = {track: choice.face for track in [die.id, self.best.track(die)] if track > 0}
        with suppress(RuleError):
            if die and die.id > 0:
                return self._knowing(die.id, told[die.id])
            return self._heeding(doubt, choice)
        return self._told(told, answered(self.hypotheses, doubt, choice, self._round))

    def correct(self, track: int, face: int) -> "Referee":
        with suppress(RuleError):
            return self._knowing(track, face)
        return self._corrected(track, face)

    def _knowing(self, track: int, face: int) -> "Referee":
        """As if that die had been read so from the start: the moves since may have been others."""
        came = self.seen.tracks[track].came if track in self.seen.tracks else 0
        wiser = replace(self, seen=self.seen.telling({**self.seen.told, track: face}))
        wiser = wiser._judging_again(came)
        return replace(wiser._corrected(track, face), recent=wiser.recent) if face else wiser

    def _heeding(self, doubt: Doubt, choice: Choice) -> "Referee":
        testimony = Testimony.of(self.position, doubt, choice)
        # A rival may have made its move in any scene since the move before.
        at_hand = [checkpoint.seen.number for checkpoint in self.recent[:1]]
        first = 1 + max([*testimony.after[:1], *at_hand, 0])
        made = self.position.back_to(doubt.start)[1][0].scene
        return self._judging_again(min(first, made), testimony)._after(testimony)

    def _judging_again(self, scene: int, *latest: Testimony) -> "Referee":
        """From that scene on, knowing all that people have said since."""
        past = [checkpoint for checkpoint in self.recent if checkpoint.seen.number < scene]
        if not past:
            raise IllegalMoveError(MISFIT)
        events = [checkpoint.event for checkpoint in self.recent[len(past) - 1 :]]
        said = [*(event for event in events if isinstance(event, Testimony)), *latest]
        seen, hypotheses, _event = past.pop()
        referee = Referee(self.setup, seen.telling(self.seen.told), hypotheses, tuple(past))
        for event in events:
            referee = referee._after(event, said)
        return referee

    def _corrected(self, track: int, face: int) -> "Referee":
        hypotheses = [rulings.corrected(self.best, track, face, self.seen)]
        for rival in self.hypotheses[1:]:
            with suppress(RuleError):
                hypotheses.append(rulings.corrected(rival, track, face, self.seen))
        return self._told({track: face} if track > 0 else {}, hypotheses)

    def _told(self, faces: Mapping[int, int], hypotheses: Sequence[Hypothesis]) -> "Referee":
        seen = self.seen.telling({**self.seen.told, **faces})
        return replace(self, seen=seen)._going_on_with(hypotheses)

    def void(self) -> "Referee":
        """The last throw that the camera saw did not count."""
        best, tracks = rulings.without_last_throw(self._settled, self.seen)
        return self._told(dict.fromkeys(tracks, NOT_A_DIE), [best])

    def go_on(self) -> "Referee":
        """From the table as it is now."""
        return self._going_on_with([rulings.as_it_lies(self._settled, self.seen)])

    def accept(self) -> "Referee":
        """A provisional result, as it stands."""
        if not (self.game.finished and self.doubts):
            raise IllegalMoveError(_("there is no provisional result to accept"))
        return Referee(self.setup, self.seen, [rulings.accepted(self.best)])

    def after_undo(self) -> "Referee":
        """So that the same table does not show the same move again."""
        undone = frozenset[Move](self.game.scoring_moves())
        return Referee(self.setup, self.seen, [self._settled._replace(undone=undone)])

    def _going_on_with(self, hypotheses: Sequence[Hypothesis]) -> "Referee":
        seen = replace(self.seen, arrivals=(), scene=replace(self.seen.scene, after_gap=False))
        tried = (new for hypothesis in hypotheses for new in retried(hypothesis, seen))
        return Referee(
            self.setup, seen, [shown(h, seen) for h in merged(h.unshown() for h in tried)]
        )

    # The display

    @cached_property
    def board(self) -> Board:
        best, seen = self.best, self.seen
        table = Tabletop(
            places={
                place: [DieView(track=best.track(die), face=die.face) for die in dice]
                for place, dice in self.position.places.items()
            },
            last_in_view=self._views(seen.last_in_view),
            brought={n: track.zone for n, track in seen.present.items() if track.brought_to},
            uncounted=self.uncounted,
            colours={seat: colour.name for seat, colour in best.colours.items()},
            look_alikes=look_alikes(best.colours),
        )
        board = self.setup.board(self.game, table)
        board.printed = [number for number, track in seen.present.items() if track.printed]
        board.instruction = self._hint(board) or board.instruction
        if self.game.finished and self.doubts:
            board.stage, board.headline = _("Provisional result"), self.result.verdict
            board.instruction = _("Settle what is open, or accept the result as it stands")
        return board

    @property
    def uncounted(self) -> list[DieView]:
        """Thrown, but in no move."""
        real = (n for n, track in self.seen.present.items() if not track.printed)
        return self._views(number for number in real if number in self.best.loose)

    def _views(self, numbers: Iterable[int]) -> list[DieView]:
        tracks = self.seen.tracks
        return [DieView(track=n, face=tracks[n].face) for n in numbers if n in tracks]

    def _hint(self, board: Board) -> str:
        if any(not die.face for die in self.position.places.get(THROWN, ())):
            return _(
                "I cannot see every die. If one fell, throw it again; or tap the ? to enter it"
            )
        faces = tuple(die.face for die in self.uncounted)
        due = next((due for due in self.game.due() if due.dice == len(faces) > 0), None)
        try:
            if due:
                self.game.push(due.move.showing(faces))
        except IllegalMoveError as error:
            return str(error).capitalize()
        if faces and not self.game.finished:
            return ngettext(
                "I have not counted {n} die lying there. {instruction}",
                "I have not counted {n} dice lying there. {instruction}",
                len(faces),
                instruction=board.instruction,
            )
        return ""
