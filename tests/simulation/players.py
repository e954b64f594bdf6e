"""The players at the screen, who show a recorded game to the referee and answer it truthfully."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import eq, itemgetter

from rules.dice import without
from rules.errors import RuleError
from rules.interface import Put
from rules.referee import Referee, Scene
from tests.simulation.camera import following
from tests.simulation.mending import amended, mended

STUCK_AFTER = 10  # throws in a row that change no move
ANSWER_LATER = 0.4  # the chance that a question waits through one more scene
MOST_ANSWERS = 60  # at one go, so that a referee which asks for ever cannot hang the run


@dataclass(frozen=True)
class Outcome:
    right: bool
    stuck: bool
    questions: int  # those asked, and the marks left at the end
    warned: bool  # by a question or a mark, at any time
    marks_left: int  # at the end of the recording, before the last answers
    provisional: bool  # at the very end, after any answers
    traceless: bool
    troubles: int
    probabilities: list  # of each player's score, with whether it was right
    tally: dict


class Players:
    def __init__(self, table, answering=True, narrator=None):
        self.table, self.answering, self.narrator = table, answering, narrator
        self.rng = random.Random(len(table.moments))
        self.referee = Referee.resume(table.setup)
        self.asked, self.warned, self.taps = set(), False, []
        self.scene = Scene(0, ())  # the last that the referee saw
        self.shown = [None]  # the moment of each scene, by its number
        self.now = 0  # how many moments have been lived

    def play(self):
        idle, stuck = 0, False
        for moment in self.table.moments:
            moves = self.referee.moves
            self.live(moment)
            self.tap(moment)
            idle = idle + moment.throw if self.referee.moves == moves else 0
            stuck |= idle >= STUCK_AFTER
        self.become(self.referee.finish(), "the recording ends")
        marks = {doubt.id for doubt in self.referee.doubts}
        if self.answering:
            self.answer(self.table.truth(), marks_too=True)
            self.tap(replace(self.table.moments[-1], taps=()))
        game = self.referee.game
        right = game.finished and list(game.totals.values()) == self.table.totals
        warnings = len(self.asked | marks), self.warned, len(marks), self.referee.result.provisional
        troubles = self.table.traceless, self.table.troubles.total()
        scores = map(eq, game.totals.values(), self.table.totals)
        probabilities = list(zip(self.referee.probabilities, scores, strict=True))
        return Outcome(right, stuck, *warnings, *troubles, probabilities, self.referee.best.tally)

    def live(self, moment):
        self.now += 1
        mends = self.answering and moment.shown_after_all
        if self.narrator:
            self.narrator.truth(moment.notes)
        if moment.by_hand and self.enter(moment.truth):
            return
        if moment.lost and not (moment.by_hand or mends):
            return
        if self.narrator:
            self.narrator.scene(moment)
        self.scene = following(self.scene, moment.scene)
        self.shown.append(self.now - 1)
        self.become(self.referee.see(self.scene))
        if not self.answering:
            return
        for track, face in moment.corrections.items():
            try:
                self.become(self.referee.correct(track, face), f"#{track} is corrected to {face}")
            except RuleError as error:
                self.become(self.referee, f"#{track} cannot be corrected: {error}")
        if moment.settled and self.rng.random() >= ANSWER_LATER:
            self.answer(moment.truth)

    def tap(self, moment):
        """The taps that the game itself needs. One that cannot be made yet is tried again."""
        self.taps += moment.taps
        if self.taps and self.answering and self.referee.question:
            self.answer(moment.truth)
        with suppress(RuleError):
            while self.taps and moment.truth.may_tap(self.referee.game, self.taps[0]):
                self.become(self.referee.play(self.taps[0]), f"{self.taps[0]} is tapped")
                del self.taps[0]

    def enter(self, truth):
        """Where the referee will not take the taps, the throw is shown to it instead."""
        with suppress(RuleError):
            if referee := truth.enter(self.referee):
                self.become(referee, "the throw is entered by hand")
                self.shown[-1] = self.now - 1  # its moves are filed under the latest scene
                return True
        return False

    def answer(self, truth, marks_too=False):
        refused = set()
        for _ in range(MOST_ANSWERS):
            doubts = [self.referee.question, *(self.referee.doubts if marks_too else ())]
            doubt = next((doubt for doubt in doubts if doubt and doubt.id not in refused), None)
            if not doubt:
                return
            self.asked.add(doubt.id)
            rival = doubt.accounts or doubt.one_die
            outcomes = self.outcomes(doubt) if rival else self.checks(doubt, truth)
            ranked = [(truth.distance(r.game, doubt.one_die), c, r) for c, r in outcomes]
            if ranked:
                _, choice, referee = min(ranked, key=itemgetter(0))
                said = f"{choice.label} {choice.face or ''}" if choice else "by mending the turn"
                self.become(referee, f"“{doubt.text}” is answered: {said}")
            else:
                refused.add(doubt.id)

    def outcomes(self, doubt):
        """Nobody presses a choice that the picture's throw belies. The question then stays open."""
        before, since = self.referee.position.back_to(doubt.start)
        chosen_from = doubt.accounts and isinstance(since[0].move, Put) and before.last
        scene = min(doubt.scene, chosen_from.scene) if chosen_from else doubt.scene
        at = self.shown[scene] if len(self.taps) < 2 else None  # unless play waits
        played = None if at is None else self.table.moments[at].played
        for choice in doubt.choices:
            with suppress(RuleError):
                if self.may_be(doubt, choice, played):
                    yield choice, self.referee.answer(doubt.id, choice)

    def may_be(self, doubt, choice, played):
        if not doubt.one_die:
            account = doubt.accounts[choice.id]
            return not played or played.allows(() if doubt.passes_over(account) else account.moves)
        if played and not played.faces:
            return not choice.face
        pictured = {self.table.camera.faces.get(track) for track in doubt.tracks} - {None}
        if played and doubt.short:
            read = self.referee.moves[doubt.start].faces
            missed = without(played.faces, (*read[: doubt.die], *read[doubt.die + 1 :]))
            return choice.face in missed if missed else not choice.face
        return choice.face in pictured or not pictured

    def checks(self, doubt, truth):
        """What a notice can lead to: its choices, or its turn and those since put right."""
        for choice in doubt.choices:
            with suppress(RuleError):
                yield choice, self.referee.answer(doubt.id, choice)
        then, log = self.shown[doubt.scene] or self.now, self.table.log
        mends = mended(self.referee, doubt, [step for step in log if step[0] < self.now], then)
        if mend := min(mends, key=lambda m: truth.distance(m[1].game, False), default=None):
            yield None, amended(self.referee, doubt, *mend)

    def become(self, referee, why=""):
        self.referee = referee
        if question := referee.question:
            self.asked.add(question.id)
        self.warned = self.warned or bool(question or referee.doubts)
        if self.narrator:
            self.narrator.referee(referee, why)
