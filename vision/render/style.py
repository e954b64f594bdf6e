"""What a die is made of, and the light it lies in."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats
from vision.render.emblem import crest, emblem
from vision.render.paint import any_colour, hsv


@dataclass(frozen=True)
class Style:
    """Lengths are in half-edges: a face runs from -1 to 1."""

    body: Floats = field(default_factory=lambda: hsv(0.12, 0.06, 0.95))
    pips: Floats = field(default_factory=lambda: hsv(0, 0, 0.06))
    red_faces: tuple[int, ...] = ()
    edge_radius: float = 0.16
    corner_ball: float = 1.55  # the cube is trimmed to a ball of this radius
    pip_radius: float = 0.19
    pip_spread: float = 0.5
    six_squeeze: float = 1.0  # a six's two rows may lie closer than a four's
    one_scale: float = 1.0
    two_scale: float = 1.0
    two_abreast: float = 0.0  # if set, a 2's pips lie this far along an axis, not on the diagonal
    emblem_face: int = 0  # a 1 or a 6 that carries a picture in place of its pips
    emblem: Callable[[Generator], Floats] = emblem
    numerals: bool = False  # digits on every face
    dimple: float = 0.5
    gloss: float = 0.4
    translucency: float = 0.0
    veins: float = 0.0  # marble, pearl and wood grain
    vein_colour: Floats = field(default_factory=lambda: hsv(0, 0, 1))
    vein_frequency: float = 3.0
    streaks: float = 0.0  # the thin bright folds of pearl and marble
    glitter: float = 0.0
    highlights: int = 0  # lamps mirrored in the top face, which may pass for pips


@dataclass(frozen=True)
class Light:
    """One lamp and the room. The table is the xy plane and z points down into it."""

    towards_lamp: Floats = field(default_factory=lambda: np.array([-0.35, -0.3, -0.887]))
    ambient: float = 0.6
    shadow: float = 0.4
    softness: float = 0.2  # of shadows, in half-edges


def brightness(colour: Floats) -> float:
    return float(colour @ [0.15, 0.55, 0.3])


def any_style(rng: Generator) -> Style:
    """Ordinary dice, and the kinds that are hard to read."""
    style = replace(random_style(rng), emblem=crest if rng.random() < 0.6 else emblem)
    if rng.random() < 0.2:
        style = _asian(rng, style)
    elif rng.random() < 0.2:
        style = _pearl(rng, style)
    elif rng.random() < 0.1:
        style = _dark(rng, style)
    elif rng.random() < 0.3:
        style = _sharp(rng, style) if rng.random() < 0.6 else _ball(rng, style)
    if rng.random() < (0.4 if brightness(style.body) < 0.25 else 0.17):
        style = replace(style, highlights=int(rng.integers(1, 4)))
    return style


def random_style(rng: Generator) -> Style:
    """An ordinary die."""
    kind = rng.choice(
        ["white", "black", "wood", "colour", "translucent", "pearl"],
        p=[0.3, 0.08, 0.06, 0.26, 0.16, 0.14],
    )
    hue = rng.random() if rng.random() < 0.75 else rng.normal(0, 0.02)
    body = hsv(hue, rng.uniform(0.4, 1), rng.uniform(0.3, 1))
    if kind == "white":
        body = hsv(rng.uniform(0.08, 0.17), 0.35 * rng.random() ** 2, rng.uniform(0.8, 1))
    elif kind == "black":
        body = hsv(hue, rng.uniform(0, 0.3), rng.uniform(0.04, 0.2))
    elif kind == "wood":
        body = hsv(rng.uniform(0.06, 0.12), rng.uniform(0.3, 0.6), rng.uniform(0.5, 0.95))
    spread = rng.uniform(0.38, 0.64)
    radius = min(rng.uniform(0.13, 0.27), spread * 0.5, 0.86 - spread)
    has_red = kind == "white" and rng.random() < 0.25
    corner_reach = spread * 2**0.5 + radius * 0.9
    return Style(
        body=body,
        pips=pip_colour(rng, body),
        red_faces=((1,), (1, 4))[rng.integers(2)] if has_red else (),
        edge_radius=0.03 + min(0.36, 0.9 - spread - radius * 0.7) * rng.random() ** 1.3,
        corner_ball=max(rng.uniform(1.33, 1.75), float(np.hypot(1, corner_reach))),
        pip_radius=radius,
        pip_spread=spread,
        six_squeeze=rng.uniform(0.75, 1) if rng.random() < 0.4 else 1,
        one_scale=rng.uniform(1.1, 2.1) if has_red or rng.random() < 0.15 else 1,
        emblem_face=int(rng.choice([0, 1, 6], p=[0.88, 0.06, 0.06])),
        dimple=rng.uniform(0, 1),
        gloss=rng.random() * (0.2 if kind == "wood" else 1),
        translucency=rng.uniform(0.3, 0.9) if kind == "translucent" else 0,
        veins=rng.uniform(0.15, 0.6) if kind in ("wood", "pearl") else 0.1 * rng.random(),
        vein_colour=any_colour(rng) if kind == "pearl" and rng.random() < 0.6 else body * 0.5,
        vein_frequency=float(np.exp(rng.uniform(0.2, 2.1))),
    )


def _asian(rng: Generator, style: Style) -> Style:
    """Round corners, large pips set close, a larger 1, and often a red 1 and 4."""
    if white := rng.random() < 0.7:
        body = hsv(rng.uniform(0.08, 0.17), 0.25 * rng.random() ** 2, rng.uniform(0.8, 1))
        ink = hsv(0.63, rng.choice([0, 0.9]), 0.08) * rng.uniform(0.5, 3)
        pips = hsv(0.62, 0.9, rng.uniform(0.3, 0.7)) if rng.random() < 0.3 else ink
        style = replace(style, body=body, pips=pips, translucency=0, veins=0)
    spread = rng.uniform(0.32, 0.48)
    radius, two_scale = spread * rng.uniform(0.38, 0.5), rng.uniform(1, 1.35)
    abreast = max(rng.uniform(0.28, 0.48), 1.15 * radius * two_scale)
    return replace(
        style,
        red_faces=((), (1,), (1, 4), (1, 4))[rng.integers(4)] if white else (),
        edge_radius=rng.uniform(0.1, 0.36),
        corner_ball=rng.uniform(1.33, 1.62),
        pip_radius=radius,
        pip_spread=spread,
        six_squeeze=rng.uniform(0.62, 1),
        one_scale=rng.uniform(0.27, 0.5) / radius,
        two_scale=two_scale,
        two_abreast=abreast if rng.random() < 0.7 else 0,
        emblem_face=0,
    )


def _pearl(rng: Generator, style: Style) -> Style:
    """Swirls of one hue, light and dark, in plastic that may be clear or hold glitter."""
    hue, saturation = rng.random(), rng.uniform(0.5, 1)
    body = hsv(hue, saturation, rng.uniform(0.25, 0.8))
    pale = hsv(hue + rng.normal(0, 0.03), saturation * rng.uniform(0.3, 0.9), rng.uniform(0.6, 1))
    return replace(
        style,
        body=body,
        pips=hsv(0.13, rng.choice([0, 0, 0.6]), 0.95),
        red_faces=(),
        emblem_face=int(rng.choice([0, 1, 6], p=[0.6, 0.17, 0.23])),
        translucency=rng.uniform(0.3, 1) if rng.random() < 0.35 else 0,
        veins=rng.uniform(0.2, 1),
        vein_colour=pale,
        vein_frequency=float(np.exp(rng.uniform(-0.2, 1.4))),
        streaks=0.4 * rng.random() ** 2,
        glitter=rng.uniform(0.1, 0.5) if rng.random() < 0.2 else 0,
    )


def _dark(rng: Generator, style: Style) -> Style:
    """Black pips on a deep colour."""
    body = hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.25, 0.55))
    pips = hsv(rng.random(), 0.4 * rng.random(), body.max() * rng.uniform(0.08, 0.35))
    return replace(style, body=body, pips=pips, red_faces=(), translucency=0, veins=0)


def _sharp(rng: Generator, style: Style) -> Style:
    """A plain cube, as casinos have, whose pips reach far into the corners."""
    radius = rng.uniform(0.17, 0.28)
    return replace(
        style,
        edge_radius=rng.uniform(0.02, 0.08),
        corner_ball=rng.uniform(1.62, 1.75),
        pip_radius=radius,
        pip_spread=max(2.05 * radius, rng.uniform(0.72, 0.95) - radius),
        six_squeeze=1,
    )


def _ball(rng: Generator, style: Style) -> Style:
    """So worn at the corners that its faces are discs, with small pips."""
    return replace(
        style,
        edge_radius=rng.uniform(0.05, 0.3),
        corner_ball=rng.uniform(1.3, 1.44),
        pip_radius=rng.uniform(0.095, 0.17),
        pip_spread=rng.uniform(0.36, 0.48),
    )


def pip_colour(rng: Generator, body: Floats) -> Floats:
    while True:
        dark, pale = hsv(0, 0, rng.uniform(0.02, 0.22)), hsv(0.14, 0.2 * rng.random(), 0.95)
        gold = hsv(rng.uniform(0.1, 0.2), rng.uniform(0.5, 0.9), rng.uniform(0.6, 0.95))
        vivid = hsv(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.45, 1))
        colour = (dark, pale, gold, vivid)[rng.choice(4, p=[0.33, 0.33, 0.1, 0.24])]
        if abs(brightness(colour - body)) > 0.3 or np.linalg.norm(colour - body) > 0.5:
            return colour


def random_light(rng: Generator) -> Light:
    bearing, slant = rng.uniform(0, 2 * np.pi), rng.uniform(0.05, 1.1)
    ambient = rng.uniform(0.15, 0.85)
    sideways = np.sin(slant) * np.array([np.cos(bearing), np.sin(bearing)])
    return Light(
        towards_lamp=np.array([*sideways, -np.cos(slant)]),
        ambient=ambient,
        shadow=min(0.92, (1 - ambient) * rng.uniform(0.5, 1.3)),
        softness=float(np.exp(rng.uniform(-3.2, -0.5))),
    )
