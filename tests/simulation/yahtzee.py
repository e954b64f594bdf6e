"""People playing Yahtzee. They tap each turn's box, sometimes once the next player has thrown."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import zip_longest

from rules.games import GAMES
from rules.games.keeping.card import Card, matched
from rules.games.keeping.moves import Score, Stand
from rules.interface import Keep, Roll
from tests.simulation import keeping
from tests.simulation.table import ODD_CHOICE, differences, faces, spell

MISHAPS = [mishap for mishap in keeping.MISHAPS if mishap != "too many"]
TAPS_LATE = 0.3
PUT_DOWN_FIRST = 0.3  # of dice that come back from out of view to be thrown
MADE = {"full-house", "large-straight", "yahtzee"}
RULES = GAMES["yahtzee"].rules


@dataclass(frozen=True)
class Truth:
    hands: tuple  # of every turn that has begun
    held: tuple | None  # for the latest throw, unless it was a turn's first
    roll: tuple

    def distance(self, game, one_die):
        entries = [entry for card in game.cards for entry in card.entries]
        theirs = [hand.faces for hand in sorted([*entries, *game.hands], key=lambda h: h.turn)]
        return sum(differences(*pair) for pair in zip_longest(theirs, self.hands, fillvalue=()))

    def enter(self, referee):
        if self.held is not None:
            referee = referee.play(Keep(self.held))
        elif referee.game.dice:
            referee = referee.play(Stand(referee.game.dice))
        in_step = referee.game.turn == len(self.hands) - 1
        return referee.play(Roll(self.roll)) if in_step else None

    def may_tap(self, game, score):
        """Nobody fills their box with dice that they can see are the next player's."""
        hand = game.hand_of(score.player)
        return hand in game.waiting or hand.turn == len(self.hands) - 1


class Yahtzee(keeping.Keeping):
    game, ways, every_mishap = "yahtzee", ("in-view", "out-of-view"), MISHAPS

    def play(self):
        cards, self.held, self.tap = dict.fromkeys(self.players, Card(RULES)), None, None
        for _ in range(13):
            for name, card in cards.items():
                self.between_turns(5, most=5)
                hand = self.take_turn(card)
                entries = [card.entry(box, hand) for box in card.open_to(hand)]
                entry = max(entries, key=lambda entry: entry.points)
                cards[name], self.tap = card.filling(entry.box, hand), Score(entry.box, name)
                if not self.chance(TAPS_LATE):
                    self.tap_the_box()
        self.tap_the_box()
        self.clear()
        return [card.total for card in cards.values()]

    def truth(self):
        under_way = [faces(dict.fromkeys(self.aside + self.roll))] if self.roll else []
        return Truth((*self.turns, *under_way), self.held, faces(self.roll))

    def named(self, kept):
        return faces(self.aside + kept)

    def tap_the_box(self):
        if self.tap:
            self.unblock()
            self.moments[-1] = replace(self.moments[-1], taps=(*self.moments[-1].taps, self.tap))
            self.tap = None

    def take_turn(self, card):
        self.held = None
        for throw in range(3):
            self.throw(5 - len(self.aside))
            self.tap_the_box()
            dice = self.aside + self.roll
            held = dice if throw == 2 else self.choose(dice, card)
            self.notes.append(f"holds {spell(held)}")
            if len(held) == 5:
                break
            released = [die for die in self.aside if die not in held]
            for die in released:
                if self.way == "out-of-view" and self.chance(PUT_DOWN_FIRST):
                    self.bring_back(die)
            self.roll += released
            self.aside = [die for die in self.aside if die in held]
            self.set_aside([die for die in held if die not in self.aside])
            self.played.kept = self.held = faces(held)
        self.seen_to_go_on = False  # stopping short is allowed, so that shows nothing
        self.stop(self.roll)
        self.turns.append(hand := faces(self.aside))
        self.aside, self.roll, self.unseen_throw = [], [], None
        return hand

    def choose(self, dice, card):
        """A made hand, a run, or the commonest face. No odd choice spoils an empty box's hand."""
        shown = faces(dice)
        if any(matched(RULES, box, shown) for box in MADE.intersection(card.open_to(shown))):
            return dice
        straight = matched(RULES, "small-straight", shown)
        if not (straight and "small-straight" not in card.filled) and self.chance(ODD_CHOICE):
            return self.some(dice)
        if straight:
            run = next(r for low in (3, 2, 1) if (r := set(range(low, low + 4))) <= set(shown))
            return [next(die for die in dice if die.face == face) for face in run]
        commonest = max(Counter(shown).items(), key=lambda count: count[::-1])[0]
        return [die for die in dice if die.face == commonest]
