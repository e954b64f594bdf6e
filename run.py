"""Sets Dicekeeper up in .venv, then starts it or tests it.

python run.py [COMMAND] [OPTIONS]    as `dicekeeper`
python run.py test [PYTEST OPTIONS]
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# The newest OpenCV and cryptography have no wheels for older Macs, where pip would build them.
PIP = [str(PYTHON), "-m", "pip", "install", "--prefer-binary"]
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
        create(re.findall('"(onnxruntime[^"]*)"', wanted.decode())[0])
    if subprocess.call([*PIP, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Setting up failed; the lines above say why.")
    link_relatively(ROOT, ENVIRONMENT)
    done.write_bytes(wanted)


def create(runtime: str) -> None:
    """With ONNX Runtime, which of all that is needed exists for the fewest systems."""
    existed = ENVIRONMENT.exists()
    venv.create(ENVIRONMENT, with_pip=True)
    if subprocess.run([*PIP, "--no-deps", runtime], capture_output=True).returncode:
        if not existed:
            shutil.rmtree(ENVIRONMENT)
        sys.exit(
            f"Dicekeeper needs ONNX Runtime, and pip could get none for Python "
            f"{platform.python_version()} on {sysconfig.get_platform()}. If the network is up, "
            "use 64-bit Python 3.11 to 3.14 on Windows, macOS or Linux."
        )


def link_relatively(root: Path, environment: Path) -> None:
    """Pip's link to this folder is in UTF-8, which Windows misreads before Python 3.12.4."""
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": environment}))
    for link in packages.glob("*dicekeeper*.pth"):
        link.write_text(os.path.relpath(root, packages), "ascii")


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
