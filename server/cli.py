"""The command line: options in, one clear line out when something is wrong."""

import io
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from rules.errors import RuleError
from rules.lines import split_names
from rules.records import game_name
from rules.rollacka.throws import Where
from server.commands.terminal import complain
from server.errors import AppError
from server.storage.album import BUDGET_MB
from vision import shipped
from vision.errors import VisionError

cli = typer.Typer(
    help="Point a camera at real dice and get a scorecard. With no command, it serves.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
AsJson = Annotated[bool, Option("--json", help="Print JSON, for scripts.")]
Model = Annotated[
    Path | None,
    Option(help="Your own Ultralytics detector (.onnx or .pt), or a folder that teach wrote."),
]


@cli.command()
def serve(
    source: Annotated[
        str | None, Option(metavar="CAMERA|VIDEO|URL", help="A webcam's index, a file or a stream.")
    ] = None,
    demo: Annotated[bool, Option("--demo", help="Watch a rendered game.")] = False,
    game: Annotated[str, Option(help="The demo's game: rollacka or roll-for-it.")] = "rollacka",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8642,
    data_dir: Annotated[Path | None, Option(help="Where games and pictures are kept.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the display.")] = False,
    lan: Annotated[bool, Option("--lan", help="Let phones on this network join.")] = False,
    picture_budget: Annotated[
        float, Option(metavar="MB", min=0, help="Disk space for pictures; the oldest go first.")
    ] = BUDGET_MB,
    model: Model = None,
) -> None:
    """Open the display and keep score."""
    from server import feeds
    from server.commands.serve import serve

    if demo and source:
        raise AppError("give --demo or --source, not both")
    feed = feeds.demo_game(game_name(game)) if demo else None
    feed = feeds.from_source(source) if source else feed
    serve(feed, port, data_dir, model, picture_budget, for_phones=lan, browser=not no_browser)


@cli.command()
def read(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Photos or videos.")],
    as_json: AsJson = False,
    annotate: Annotated[
        Path | None, Option(metavar="DIR", help="Write pictures with the dice outlined here.")
    ] = None,
    model: Model = None,
) -> None:
    """Read the dice in photos, and in each scene that comes to rest in videos."""
    from server.commands.read import read_files

    if not read_files(files, as_json, annotate, model):
        raise typer.Exit(1)


@cli.command()
def score(
    record: Annotated[str | None, Argument(help="A game record, or - for standard input.")] = None,
    as_json: AsJson = False,
    video: Annotated[Path | None, Option(help="Referee a recorded game instead.")] = None,
    game: Annotated[str, Option(help="The video's game: rollacka or roll-for-it.")] = "rollacka",
    players: Annotated[str, Option(help="The video's players in playing order: Ann,Bo")] = "",
    aside: Annotated[Where, Option(help="Where Rollacka's kept dice go.")] = "in-view",
    zone: Annotated[
        list[str] | None,
        Option(metavar="NAME=L,T,R,B", help="Move a zone; edges are shares of the picture."),
    ] = None,
    model: Model = None,
) -> None:
    """Score a game record, or referee a video."""
    from server.commands.score import report, score_record

    if record and not video:
        report(score_record(record), as_json)
    elif video and players and not record:
        from server.commands.score_video import parse_zone, score_video
        from server.games import SETUPS

        zones = dict(map(parse_zone, zone or []))
        chosen = {"game": game_name(game), "players": split_names(players), "aside": aside}
        played, questions = score_video(
            video, SETUPS.validate_python(chosen).with_zones(zones), model
        )
        report(played, as_json, questions)
    else:
        raise AppError("give either a game record, or --video with --players")


@cli.command()
def evaluate(
    dataset: Annotated[Path, Argument(help="YOLO, COCO, or a folder with an answers.csv.")],
    as_json: AsJson = False,
    out: Annotated[Path, Option(help="Where the plot and the sheet go.")] = Path("evaluation"),
    model: Model = None,
) -> None:
    """Score a model on labelled photos, with a calibration plot and a sheet of the failures."""
    from server.commands.evaluate import evaluate

    if not evaluate(dataset, model, out, as_json):
        raise typer.Exit(1)


dataset = typer.Typer(help="Label, convert and audit datasets.")
cli.add_typer(dataset, name="dataset")
Labelled = Annotated[Path, Argument(metavar="DATASET", help="YOLO or COCO, as a folder or a zip.")]
Out = Annotated[Path, Argument(help="A new or empty folder.")]
Classes = Annotated[
    list[str] | None, Option("--class", metavar="NAME=FACE", help="For a class that names no face.")
]


@dataset.command()
def label(
    photos: Annotated[Path, Argument(help="A folder, a zip, a photo or a video.")],
    out: Out,
    model: Model = None,
) -> None:
    """Pre-label photos with the model, and write a YOLO dataset."""
    from server.commands.dataset import Source, write

    write(source := Source(photos, model, None), out, "yolo")
    raise typer.Exit(not source.faultless)


@dataset.command()
def convert(
    path: Labelled,
    out: Out,
    to: Annotated[Literal["yolo", "coco"], Option(help="The format to write.")] = "yolo",
    refit: Annotated[bool, Option("--refit", help="Redraw boxes of top faces only.")] = False,
    classes: Classes = None,
    model: Model = None,
) -> None:
    """Write a dataset afresh, with classes 1 to 6 and clean photos."""
    from server.commands.dataset import Source, write

    write(source := Source(path, model, classes or []), out, to, refit)
    raise typer.Exit(not source.faultless)


@dataset.command()
def audit(
    path: Labelled, as_json: AsJson = False, classes: Classes = None, model: Model = None
) -> None:
    """List the labels that the model confidently disputes, and dice without a box."""
    from server.commands.dataset import Source, audit

    audit(source := Source(path, model, classes or []), as_json)
    raise typer.Exit(not source.faultless)


@cli.command()
def teach(
    path: Labelled,
    out: Annotated[Path, Option(help="A new or empty folder.")] = Path("taught-model"),
    effort: Annotated[float, Option(min=0.01, max=20, help="Scales the time it takes.")] = 1,
    start: Annotated[Path | None, Option(help="A model's folder.", show_default="shipped")] = None,
    beside: Annotated[
        Path | None, Option(help="The model to compare with.", show_default="--start")
    ] = None,
    classes: Classes = None,
    as_json: AsJson = False,
) -> None:
    """Fine-tune the models on your own dice, and compare old and new."""
    from server.commands.dataset import Source
    from server.commands.teach import teach

    teach(Source(path, start, classes or []), start, beside, out, effort, as_json)


@cli.command()
def bench(as_json: AsJson = False) -> None:
    """Measure the speed of reading and of the live display. Close other programs first."""
    from server.bench import bench

    bench(as_json)


@cli.command()
def train(
    photos: Annotated[Path, Argument(help="The folder that holds the recipe's photo sets.")],
    work: Annotated[Path, Option(help="Run again with the same folder to resume.")] = Path(
        "training-work"
    ),
    out: Annotated[
        Path | None, Option(help="Where the models go.", show_default="WORK/models")
    ] = None,
    recipe: Annotated[Path, Option(show_default="the shipped one")] = shipped.RECIPE,
) -> None:
    """Make the locator and the reader from scratch. Takes hours on a processor."""
    from vision.own_model import need_train_extra

    need_train_extra("training")
    from vision.training.run import run

    run(recipe, photos, work, out or work / "models")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name must not crash a legacy console
            stream.reconfigure(errors="backslashreplace")
    args = sys.argv[1:]
    if args == ["--version"]:
        print(f"Dicekeeper {version('dicekeeper')}")
        return
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help")):
        args.insert(0, "serve")
    try:
        sys.exit(cli(args, prog_name="dicekeeper", standalone_mode=False))
    except typer.TyperException as error:
        complain(f"{error.format_message()} See dicekeeper --help.")
        sys.exit(2)
    except typer.Abort:
        sys.exit(130)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    except (AppError, RuleError, VisionError) as error:
        complain(error)
    sys.exit(1)
