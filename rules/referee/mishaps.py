"""All that can go wrong between a game and its scenes, and what it costs a story to assume it.

A cost is roughly the log of the odds against, so costs add up. They are set by judgement.
"""

from typing import NamedTuple

CLOSE = 3.0  # a rival this near the best story is a doubt
HOPELESS = 10.0  # and one this far behind is forgotten
PLAIN = 2.5  # a scene that costs the best story less needs no unlikely explanation
MOVE = 0.05  # for each, so that of two equal stories the shorter wins


class Mishap(NamedTuple):
    cost: float
    reason: str = ""  # given when a story that assumes it changes the scorecard
    each_more: float = 0
    most: float = HOPELESS

    def times(self, dice: int) -> float:
        return min(self.most, self.cost + self.each_more * (dice - 1)) if dice > 0 else 0


# The camera's
MISSED = Mishap(4.5, "I had missed a die", each_more=1.5, most=9)
FAINT = Mishap(2.5, "I had missed a die")  # but something that may be a die lies there
MISREAD = Mishap(7, "I had misread a die")  # at most; an unsure reading costs less to overrule
REREAD = Mishap(4.5, "I had misread a die")  # and it is put down showing another face
MISREAD_AGAIN = Mishap(5.5, "I had misread a die")  # when it was put down, and not at first
FALSE_DIE = Mishap(6.5, "something was not a die")
UNSURE_FALSE_DIE = Mishap(5)
VANISHED = Mishap(3.5)  # a die that should be lying there is not
TAKEN_UNSEEN = Mishap(0.5, each_more=0.5)  # a die has gone from under a resting hand
IN_TWO_PARTS = Mishap(1.5)  # a throw, some of whose dice landed after the rest
PUT_BACK = Mishap(1.5, "a die was only put down again")
UNSEEN_THROW = Mishap(4.5, "I had missed a throw", each_more=1, most=6.5)
UNSEEN_PUT = Mishap(1.5, "I had missed dice being placed", each_more=1, most=3)
THROWN_BEFORE = Mishap(4, "the dice that lay there had been thrown")  # before the camera started
THROWN_IN_GAP = Mishap(1, "dice were thrown while I could not see")
FOUND_LYING = Mishap(1.5, each_more=1.5, most=3)  # and no part of the game
OTHER_COLOUR = Mishap(6, "the dice were another player's")
UNREAD_CARD = Mishap(4, "I had missed a card")
MISREAD_CARD = Mishap(4.5, "I had misread a card", each_more=3.5)  # a picture too many or too few
MISREAD_PICTURE = Mishap(5.5, "I had misread a card")  # at most
REVEALED = Mishap(1, "more of a card came into view")
SAME_PICTURE = Mishap(1.2, each_more=1.2, most=3)  # a new card shows it where the old one did
LOST_TRACK = Mishap(8, "I had lost track of the dice at the cards")

# The players'
FOR_FUN = Mishap(5, "some dice were thrown that did not count", each_more=0.25, most=6)
AGAIN_FOR_FUN = Mishap(1.5)  # more, for each such throw just before
ASIDE_THROWN = Mishap(1)  # more, if dice that had been set aside were among them
PLAYED_WITH = Mishap(3, each_more=3)  # a die that did not count was kept or placed
AFTER_THE_END = Mishap(3)  # dice thrown once the game is over
TILTED = Mishap(3.5, "a tilted die was thrown again")
TURNED = Mishap(3.4, "a die was only turned over")  # by a hand, with no sign of a throw
LEFT_LYING = Mishap(4, "a spare die was left lying", each_more=0.5, most=6)
LEFT_AGAIN = Mishap(1.5, "a spare die was left lying", each_more=0.2)  # it is a habit
LEFT_IN_ZONE = Mishap(7.5, "a die was left where it does not belong", each_more=0.5)
OUTSIDE_ZONE = Mishap(4.5, "dice were kept outside their zone")
LANDED_THERE = Mishap(2)  # a die counts as placed where it fell
ALL_AT_ONCE = Mishap(3.3)  # the kept dice left the picture together with the rest
BY_HANDFULS = Mishap(2)  # the last throw of a turn was cleared away in stages
NOT_KEPT_AFTER_ALL = Mishap(1.5, each_more=1.5, most=6)  # dice that had been moved aside
STOPPED_SHORT = Mishap(3)  # a player picked dice up to throw again, and then kept them all
POINTS_FORGONE = Mishap(3.5)  # a turn ended on some of its dice, though none were set apart
WITH_THE_LAST = Mishap(3)  # a kept die went with the last of the rest, though others went first
MISPLACED = Mishap(4, "a die was misplaced", each_more=3.5)
PASSED_UP = Mishap(3.2, "the turn was not over")  # the table showed a score that was not taken
CARD_GONE = Mishap(5.5)  # that nobody won
SWAPPED_CARD = Mishap(9, "a card was exchanged")
