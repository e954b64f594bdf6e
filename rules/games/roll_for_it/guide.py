"""How to play Roll For It!, for the Rules page."""

from rules.phrases import _

GUIDE = {
    _("The aim"): _(
        "Win cards by matching the dice pictured on them. The first to 40 points wins at once. If "
        "the cards run out first, the highest score wins."
    ),
    _("To start"): _(
        "Everyone takes six dice of one colour. Turn up three cards; with five players or more, "
        "shuffle two boxes together and turn up four. Everyone throws two dice, and the highest "
        "total starts. Those who tie throw again."
    ),
    _("Your turn"): _(
        "First, if you like, take back all your dice from all the cards. Then throw the dice in "
        "your hand, once.\n"
        "Put any of them beside cards that picture their face, one die for each picture. You may "
        "spread them over several cards, or place none. With all six on cards, take back or pass."
    ),
    _("Winning a card"): _(
        "Match every picture with your own dice, and the card is yours: 2 points for two dice, 5 "
        "for three, 10 for four and 15 for six.\n"
        "All dice at it go home until their owners' next turns, and a new card is turned up. What "
        "is left of your throw may go on the new card."
    ),
    _("With the camera"): _(
        "Lay each card in its marked area, and throw in the throwing area. Slide the dice that "
        "you place into the card's area. Your turn ends when the next player throws."
    ),
    _("By hand"): _(
        "Tap or type your throw, then tap what to place. With no cards of your own, choose the "
        "on-screen deck under New game. Its cards are Dicekeeper's, not the publisher's."
    ),
}
