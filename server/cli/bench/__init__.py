"""`dicekeeper bench`: the pipeline's speed, on rendered film."""

import json
import os
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from rich.console import Console
from rich.table import Table

from server.cli.bench import frames, live, long_games, refereeing
from vision.detection.detector import Detector


@dataclass(frozen=True)
class Figures(long_games.LongGames, live.Live):
    """Times are in milliseconds. Those of the baseline are None without the train extra."""

    frame: float
    baseline: float | None
    times_faster: float | None
    on_a_pattern: float
    with_80_dice: float
    with_10x_pixels: float
    clip_frame: float | None
    clip_frame_p95: float | None
    still_share_of_core: float
    wobbling_share_of_core: float
    scene_p95: float


def bench(as_json: bool, clip: Path | None) -> None:
    detector = Detector()
    print(f"Measuring on {os.cpu_count()} cores; this takes three minutes", file=sys.stderr)
    clip_frame, clip_p95 = frames.through_tracker(detector, clip) if clip else (None, None)
    frame, baseline = frames.beside_baseline(detector)
    crowded, large = frames.scaled_up(detector)
    still, wobbling = (frames.still_share_of_core(detector, wobble_px) for wobble_px in (0, 4))
    served = asdict(live.measure()) | asdict(long_games.measure())
    figures = Figures(
        frame=frame,
        baseline=baseline,
        times_faster=baseline and baseline / frame,
        on_a_pattern=frames.on_a_pattern(detector),
        with_80_dice=crowded,
        with_10x_pixels=large,
        clip_frame=clip_frame,
        clip_frame_p95=clip_p95,
        still_share_of_core=still,
        wobbling_share_of_core=wobbling,
        scene_p95=refereeing.scene_p95(),
        **served,
    )
    if as_json:
        print(json.dumps(asdict(figures)))
    else:
        Console().print(_table(figures))


def _table(figures: Figures) -> Table:
    def beside_frame(time: float) -> str:
        return f"{time:.1f} ms, {time / figures.frame:.1f} times as long"

    table = Table("1280x720, 8 dice", "Measured")
    for row in {
        "A frame in which every die has moved": f"{figures.frame:.1f} ms",
        "Stock YOLO11n at 640x384": beside_frame(figures.baseline)
        if figures.baseline
        else "not run",
        "On a patterned cloth": beside_frame(figures.on_a_pattern),
        "With 80 dice": beside_frame(figures.with_80_dice),
        "With ten times the pixels": beside_frame(figures.with_10x_pixels),
        "A frame of the clip, through the tracker": (
            f"{figures.clip_frame:.1f} ms; 95th percentile {figures.clip_frame_p95:.0f} ms"
            if figures.clip_frame
            else "no --clip given"
        ),
        "Camera to display, of 30 frames a second": f"{figures.frames_per_second:.1f}",
        "Last die stops, to the score (95th percentile)": f"{figures.latency_p95:.0f} ms",
        "A still table, decoding aside": f"{figures.still_share_of_core:.1%} of a core",
        "The same, on a wobbling camera": f"{figures.wobbling_share_of_core:.1%} of a core",
        "The server's memory at most": f"{figures.memory_mb:.0f} MB",
        "Start to first page": f"{figures.start:.0f} ms",
        "A scene, late in a game of eight (95th percentile)": f"{figures.scene_p95:.1f} ms",
        "Resuming a record of 10,000 lines": f"{figures.resume_longest:.0f} ms",
        "A move after that, at worst": f"{figures.move_in_longest:.0f} ms",
        "A move in a Farkle of 10,000 lines; of 50": (
            f"{figures.move_in_long_farkle:.1f} ms; {figures.move_in_short_farkle:.1f} ms"
        ),
        "The server's memory with that game": f"{figures.long_farkle_memory_mb:.0f} MB",
        "Standings over 2,000 games; their fairness": (
            f"{figures.standings:.0f} ms; {figures.fairness:.0f} ms"
        ),
    }.items():
        table.add_row(*row)
    return table
