"""Sets Dicekeeper up in .venv, then starts it or tests it.

python run.py [COMMAND] [OPTIONS]    as `dicekeeper`
python run.py test [PYTEST OPTIONS]
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
EXTRAS = {"test": "[dev,train]", "train": "[train]", "teach": "[train]"}


def install(extras: str) -> None:
    """Once for each version of pyproject.toml, so that later starts need no network."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    done = ENVIRONMENT / f"installed{extras}"
    everything = ENVIRONMENT / f"installed{EXTRAS['test']}"
    if any(marker.exists() and marker.read_bytes() == wanted for marker in (done, everything)):
        return
    print(f"Setting up {ENVIRONMENT}", file=sys.stderr)
    if not any(ENVIRONMENT.glob("installed*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Setting up failed; the lines above say why.")
    done.write_bytes(wanted)


def main(args: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Dicekeeper needs Python 3.11 or later.")
    command = args[0] if args else ""
    install(EXTRAS.get(command, ""))
    if command == "test":
        return subprocess.call([str(PYTHON), "-m", "pytest", *args[1:]], cwd=ROOT)
    with subprocess.Popen([str(PYTHON.with_stem("dicekeeper")), *args]) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:  # Ctrl+C has reached it too; let it finish stopping
            return process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
