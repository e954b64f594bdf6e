"""What any referee makes of a table that changed while the camera could not see it."""

from dataclasses import replace

from rules.ruling import GameT, Option, Position, Referee, Ruling
from rules.scene import Scene

THROWN_UNSEEN = "Were these dice thrown while I was not looking?"
CHANGED_UNSEEN = "The table changed while I was not looking. Please check the score."


def judge(referee: Referee[GameT], at: Position[GameT], scene: Scene) -> Ruling[GameT]:
    """Dice that were only moved or picked up need no question, unless that ended a turn."""
    ruling = referee.judge(at, scene)
    found = any(die.motion == "found" for die in scene.dice)
    moved_on = ruling.position.game != at.game
    if not scene.after_gap or ruling.question or not (found or (scene.cleared and moved_on)):
        return ruling
    dice = (replace(d, motion="tumbled") if d.motion == "found" else d for d in scene.dice)
    if_thrown = referee.judge(at, replace(scene, dice=tuple(dice))).position
    if if_thrown.game != ruling.position.game:
        return Ruling([Option("No", ruling.position), Option("Yes", if_thrown)], THROWN_UNSEEN)
    return Ruling([Option("OK", ruling.position)], CHANGED_UNSEEN)
