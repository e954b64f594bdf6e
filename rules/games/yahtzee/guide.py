"""How to play Yahtzee, for the Rules page."""

GUIDE = {
    "The aim": "Fill the thirteen boxes of your card, one a turn. The highest total wins, and "
    "equal totals share the win.",
    "Your turn": "Throw five dice. Up to twice, keep any of them and throw the others; a die that "
    "you kept before may be thrown again. Then the five go in one empty box, for 0 if they do not "
    "fit it.",
    "The upper boxes": "Ones to sixes each score the sum of the dice that show that face. If the "
    "six boxes come to 63 or more, you earn a bonus of 35. Three of each face is just enough.",
    "The lower boxes": "Three of a kind and four of a kind score the sum of all five dice.\n"
    "A full house, three of one face and two of another, scores 25.\n"
    "A small straight, four faces in a row, scores 30. A large one, five in a row, scores 40.\n"
    "A Yahtzee, five alike, scores 50.\n"
    "Chance takes any dice, and scores their sum.",
    "Five alike again": "Once your Yahtzee box is filled, five alike earn 100 more if it holds "
    "50. Either way they are a joker, and must go in the upper box of their face. If that is "
    "filled, they go in any empty lower box, and count in full as a full house or a straight. "
    "If those are filled too, they score 0 in an upper box.",
    "With the camera": "Throw where the camera can see, and take your hand away. Push the dice "
    "that you keep aside, but leave them in the camera's view, and throw the rest. To throw a "
    "kept die again, just pick it up with the others. Then tap a box: each shows what it would "
    "score.\n"
    "The next player need not wait. Your dice stay on the screen until you have chosen.",
    "By hand": "Play your whole turn, tap or type the five dice that you ended with, and tap a "
    "box or type its letter.",
    "Coming and going": "Someone who joins late plays the rounds that they missed when their "
    "first turn comes. Someone who leaves cannot win. If you finish early, a round that not "
    "everyone has played does not count.\n"
    "Yahtzee is a trademark of Hasbro, which has no part in Dicekeeper.",
}
