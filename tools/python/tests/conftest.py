import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PROGRAMS = Path(os.environ.get("LASTPEG_PROGRAMS", ROOT / "target/release"))

PREAMBLE = """
import os, signal, sys, threading, time
import numpy as np
import lastpeg
from lastpeg import accordion
signal.signal(signal.SIGINT, signal.default_int_handler)
"""


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    os.environ["LASTPEG_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def reference():
    def rows(name):
        lines = (ROOT / "tests/data" / name).read_text().splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")][1:]

    return rows


@pytest.fixture
def program():
    """Runs a line with one of the programs, which `cargo build --release` has made."""

    def run(line):
        name, *words = line.split()
        command = [PROGRAMS / name, *words]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    return run


@pytest.fixture
def script():
    """Runs some code in a new interpreter, which must end well, and gives what it printed."""

    def run(code):
        command = [sys.executable, "-c", PREAMBLE + textwrap.dedent(code)]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        assert (ended.returncode, ended.stderr) == (0, "")
        return ended.stdout

    return run
