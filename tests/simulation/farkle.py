"""People playing Farkle."""

from collections import Counter
from dataclasses import dataclass

from rules.dice import handfuls
from rules.games import GAMES
from rules.games.keeping import scoring
from rules.interface import Keep, Roll
from tests.simulation import keeping
from tests.simulation.table import ODD_CHOICE, faces, spell

MISHAPS = [mishap for mishap in keeping.MISHAPS if mishap != "too many"]
OPENING, TARGET = 500, 10_000
RULES = GAMES["farkle"].rules


def worth(dice):
    return scoring.worth(RULES, tuple(sorted(dice)))


@dataclass(frozen=True)
class Truth:
    turns: int  # that have begun
    totals: tuple  # if the latest ended now
    stake: int
    kept: tuple | None  # of the throw before, unless this is a turn's first
    roll: tuple

    def distance(self, game, one_die):
        totals = sum(abs(a - b) for a, b in zip(game.standing, self.totals, strict=True))
        stake = game.at_stake + worth(game.roll) if game.mid_turn else self.stake
        return abs(game.turn + game.mid_turn - self.turns), totals, abs(stake - self.stake)

    def enter(self, referee):
        if referee.game.roll:
            referee = referee.play(Keep(self.kept) if self.kept else referee.game.ending_move())
        return referee.play(Roll(self.roll)) if referee.game.turn == self.turns - 1 else None


class Farkle(keeping.Keeping):
    game, every_mishap = "farkle", MISHAPS

    def play(self):
        self.banked, last = [0] * len(self.players), None
        self.stake, self.kept = 0, None
        while len(self.turns) != last:
            # Six thrown for fun and then cleared away are a turn, for all that anyone could see.
            self.between_turns(6, most=5)
            self.take_turn()
            if last is None and max(self.banked) >= TARGET:
                last = len(self.turns) + len(self.players) - 1
        self.clear()
        return self.banked

    def if_stopped(self):
        """The turn's points, and the totals."""
        stake = worth(faces(self.roll)) and self.stake + worth(faces(self.roll))
        totals = list(self.banked)
        totals[self.seat] += stake if totals[self.seat] or stake >= OPENING else 0
        return stake, totals

    def truth(self):
        stake, totals = self.if_stopped()
        if not self.roll:
            stake = self.stake
        begun = len(self.turns) + bool(self.roll)
        return Truth(begun, tuple(totals), stake, self.kept, faces(self.roll))

    def take_turn(self):
        stake, self.kept, nerve = 0, None, self.rng.choice([300, 350, 500, 1000])
        while True:
            self.stake = stake
            self.throw(6 - len(self.aside))
            self.correct_what_decides()
            best = self.dice_showing(scoring.best(RULES, tuple(sorted(faces(self.roll)))))
            stake, totals = self.if_stopped()
            hot = len(best) == len(self.roll)
            content = stake >= nerve and len(self.aside + best) > 2
            if hot:
                content = self.chance(self.habits.banks_hot_dice)
            if not best or (content and totals != self.banked):
                break
            kept = best if hot else self.choose(best)
            self.notes.append(f"keeps {spell(kept)}")
            (self.take_all_six if hot else self.set_aside)(kept)
            self.played.kept = faces(kept)
            stake, self.kept = self.stake + worth(faces(kept)), faces(kept)
        self.notes.append(f"banks {stake}" if best else "farkles")
        if best and self.way != "out-of-view" and self.chance(self.slides / 2):
            self.slide(best)
            self.show()
        self.seen_to_go_on = False  # stopping short is allowed, so that shows nothing
        self.stop([])
        self.turns.append(stake)
        self.banked, self.stake = totals, stake
        self.aside, self.roll, self.unseen_throw = [], [], None

    def dice_showing(self, wanted):
        left = Counter(wanted)
        return [die for die in self.roll if left.subtract([die.face]) or left[die.face] >= 0]

    def choose(self, best):
        """All that scores, or a single die to throw more again."""
        keeps = [k for k in handfuls(tuple(sorted(faces(best)))) if scoring.points(RULES, k)]
        if self.chance(ODD_CHOICE):
            return self.dice_showing(self.rng.choice(keeps))
        lean = worth(faces(best)) <= 200 and len(self.roll) > 4
        return self.dice_showing(min(keeps)) if lean else best

    def take_all_six(self, kept):
        self.did(Keep(faces(kept)))
        if self.unseen_throw:
            self.unseen_throw.shown_after_all = True
        if self.way != "out-of-view" and self.chance(self.slides / 2):
            self.slide(kept)
            self.show()
        self.aside = []
        self.gather(self.dice)

    def correct_what_decides(self):
        """The score is called at once, so a sure misreading that changes it is heard and mended."""
        read = [die.looks[0].face if die.looks else die.face for die in self.roll]
        if worth(read) != worth(faces(self.roll)):
            self.count_towards_a_score(self.roll)
