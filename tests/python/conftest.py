"""These test the installed package. GRIDLOCK_PROGRAM names the `gridlock` command."""

import os
import subprocess
from pathlib import Path

import pytest
from common import ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRIDLOCK_HOME", str(tmp_path / "home"))
    return tmp_path


@pytest.fixture(scope="session")
def program():
    return Path(os.environ.get("GRIDLOCK_PROGRAM", ROOT / "target/debug/gridlock")).resolve()


@pytest.fixture
def run(program):
    """Runs a command, and gives what it prints."""
    return lambda *args: subprocess.check_output([program, *map(str, args)], text=True, timeout=120)
