"""How to play Farkle, for the Rules page."""

GUIDE = {
    "The aim": "Bank the most points. Once someone has banked 10,000, everyone else has one more "
    "turn. The highest total then wins, and equal totals share the win.",
    "Your turn": "Throw six dice, and set aside one or more that score. Then choose: bank the "
    "turn's points and pass the dice on, or throw the rest for more.\n"
    "A throw in which nothing scores is a Farkle. The turn ends, and its points are lost.\n"
    "With all six set aside you have hot dice, and may throw all six again.\n"
    "Your first bank must be 500 or more.",
    "What scores": "A 1 scores 100, and a 5 scores 50.\n"
    "Three alike score 100 times their face, but three 1s score 300.\n"
    "Four alike score 1,000, five 2,000 and six 3,000.\n"
    "1 to 6, three pairs, or four alike with a pair score 1,500. Two triples score 2,500.\n"
    "Dice score only with others of the same throw, and every die set aside must count. They "
    "score the most that they can.",
    "The risk": "The chance of a Farkle is 2% with six dice, 8% with five, 16% with four, 28% with "
    "three, 44% with two and 67% with one.",
    "House rules": "Families differ, and these are the boxed game's rules. Under New game you can "
    "change the winning score and the least for a first bank, and make three 1s score 1,000.",
    "With the camera": "Throw where the camera can see, and take your hand away. Push the dice "
    "that you keep to one side, and throw the rest. To bank, clear the table or let the next "
    "player throw: all that scores in your last throw counts.\n"
    "After hot dice, six more look the same whoever throws them, so Dicekeeper may ask.\n"
    "Tap any die that was read wrongly to put it right.",
    "By hand": "Tap or type each throw. Enter sets aside all that scores; to keep less, tap or "
    "type those dice first. Then enter the next throw, or press B to bank.",
}
