"""`run.py`, and what differs on other systems."""

import os
import shutil
import site
import socket
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import run
from server.site.lan import Lan
from tests.support import dicekeeper, only_error


@pytest.mark.slow
def test_a_system_with_no_onnx_runtime_is_told_what_is_needed(tmp_path, monkeypatch):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(run.ROOT / name, tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")  # so pip finds none, as on such a system
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    result = dicekeeper(tmp_path / "run.py", command=sys.executable)
    assert result.returncode == 1
    _, line = result.stderr.splitlines()
    assert "needs ONNX Runtime" in line
    assert "64-bit Python 3.11 to" in line
    assert not (tmp_path / ".venv").exists()  # or another Python would find this one's in its way


def test_the_link_to_a_folder_with_any_name_reads_the_same_in_any_encoding(tmp_path, monkeypatch):
    root = tmp_path / "Würfel 骰子"
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": root / ".venv"}))
    packages.mkdir(parents=True)
    (link := packages / "_editable_impl_dicekeeper.pth").write_text(str(root), "utf-8")
    run.link_relatively(root, root / ".venv")
    assert link.read_bytes().isascii()
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(str(packages))
    assert str(root) in sys.path


ON_WINDOWS = """
import os, types, typer.core
from server.cli import main
typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
main()
"""


def test_wildcards_are_expanded_where_the_shell_leaves_them(tmp_path):
    (tmp_path / "a.jpg").write_text("no photo")
    result = dicekeeper("-c", ON_WINDOWS, "read", tmp_path / "*.jpg", command=sys.executable)
    assert only_error(result).startswith(f"{tmp_path}{os.sep}a.jpg: ")


def test_the_home_network_comes_before_virtual_machines_and_tunnels(tmp_path, monkeypatch):
    adapters = {"192.168.56.1": None, "172.17.0.1": None, "10.8.0.6": "10.8.0.5"}
    for home in ("192.168.178.20", "10.9.0.14", "172.20.10.2"):
        found = {
            ip: [SimpleNamespace(family=socket.AF_INET, address=ip, ptp=far_end)]
            for ip, far_end in (adapters | {home: None}).items()
        }
        monkeypatch.setattr(psutil, "net_if_addrs", found.copy)
        monkeypatch.setattr(
            psutil, "net_if_stats", dict.fromkeys(found, SimpleNamespace(isup=True)).copy
        )
        assert Lan(tmp_path, 8642).urls[0].startswith(f"https://{home}:")
