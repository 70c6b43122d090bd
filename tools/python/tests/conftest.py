import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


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
        command = [ROOT / "target/release" / name, *words]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    return run
