"""Prints one game as it goes: the truth, each scene, and what the referee makes of it."""

from itertools import takewhile

from rules.referee.position import parting

MOTIONS = {
    "untouched": "",
    "carried": "c",
    "knocked": "k",
    "tumbled": "T",
    "placed": "P",
    "found": "F",
}
KEY = """\
3?T#7(0.62)<4:0.3!5 is an unsure 3 (??: perhaps no die) that tumbled, track 7, thrown 0.62, track 4
with 0.3, truly a 5 (!x: no die). c carried, k knocked, P placed, F found. @Are is a red die at card
A; t is elsewhere. |left 4/9 is track 4, on trip 9. |arm has the bearing, then the true seat.
Scenes are numbered as a doubt counts them. The referee's moves come with + and go with -."""


class Narrator:
    def __init__(self, table, rivals=2):
        self.rivals = rivals
        self.faces, self.slots = table.camera.faces, getattr(table, "slots", "")
        self.scenes, self.moves, self.doubts = 0, [], []
        print(KEY)

    def truth(self, notes):
        if notes:
            print("     true:", "; ".join(notes))

    def scene(self, moment):
        scene = moment.scene
        self.scenes += 1
        words = [*map(self.die, scene.dice)]
        words += ["|cov", *map(self.die, scene.covered)] if scene.covered else []
        words += [f"|dbt {die.face}" for die in scene.doubtful]
        words += ["|left", *(f"{d.track}/{d.trip}" for d in scene.left)] if scene.left else []
        words += [f"|arm {scene.arm.bearing:.1f} ({moment.seat})"] if scene.arm else []
        words += ["GAP"] * scene.after_gap + ["SHOWN AFTER ALL"] * moment.lost
        words += [f"TRACELESS #{track}" for track in moment.corrections]
        print(f"{self.scenes:4} {scene.time:.1f}s", *words)

    def die(self, die):
        text = f"{die.face}{'?' * (not die.sure)}{'?' * (sum(die.probabilities) < 0.9)}"
        text += f"{MOTIONS[die.motion]}#{die.track}"
        if self.slots:
            x, y = die.centre_xy
            text += f"@{self.slots[int(x * len(self.slots))] if y < 0.53 else 't'}{die.colour[:2]}"
        if 0.05 < die.thrown < 0.95 or (die.thrown > 0.5 and die.motion != "tumbled"):
            text += f"({die.thrown:.2f})"
        text += "".join(f"<{track}:{chance:.1f}" for track, chance in die.was if chance > 0.05)
        true = self.faces.get(die.track, "x")
        return text if true == die.face else f"{text}!{true}"

    def referee(self, referee, why):
        if why:
            print("     players:", why)
        moves = list(referee.moves)
        pairs = zip(moves, self.moves, strict=False)
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        changes = [f"-{_spell(move)}" for move in self.moves[same:]]
        changes += [f"+{_spell(move)}" for move in moves[same:]]
        if changes:
            game = referee.game
            print("     referee:", *changes, f"=> turn {game.turn}, {[*game.totals.values()]}")
        for rival in referee.hypotheses[1 : 1 + self.rivals]:
            theirs = parting(referee.position, rival.position)[2]
            events = [
                event for event, n in rival.tally.items() if n > referee.best.tally.get(event, 0)
            ]
            print(
                f"       rival {rival.log_prob:.1f}", *(_spell(t.move) for t in theirs[-8:]), events
            )
        asking = referee.question.id if referee.question else None
        doubts = [_describe(doubt, doubt.id == asking) for doubt in referee.doubts]
        if referee.question and all(doubt.id != asking for doubt in referee.doubts):
            doubts.append(_describe(referee.question, True))
        if doubts != self.doubts:
            print(*(f"     {doubt}" for doubt in doubts or ["no marks"]), sep="\n")
        self.moves, self.doubts = moves, doubts


def _spell(move):
    dice = "".join(map(str, sorted(getattr(move, "faces", ()))))
    return ":".join(filter(None, [move.kind, getattr(move, "slot", ""), dice]))


def _describe(doubt, asked):
    choices = " | ".join(f"{c.label} {c.face or ''}" for c in doubt.choices if c.likely)
    title = f"{'QUESTION' if asked else 'mark'} {doubt.id}, scene {doubt.scene}"
    return f"{title}, {doubt.probability:.2f}: {doubt.text} {choices}"
