"""Runs a suite that Jackdaw wrote, through its own Makefile."""

import re
import subprocess
from enum import Enum
from pathlib import Path


class Outcome(Enum):
    PASSES = "passes"
    FAILS = "fails"
    BROKEN = "does not build, or runs no test"


def make_test(suite: Path, *settings: str) -> Outcome:
    done = subprocess.run(["make", "-s", "--no-print-directory", "-C", str(suite), "test", *settings],
                          stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    totals = re.search(r"^(\d+) passed, (\d+) failed\s*\Z", done.stdout, re.MULTILINE)
    if totals and done.returncode != 0 and totals[2] != "0":
        return Outcome.FAILS
    return Outcome.PASSES if totals and done.returncode == 0 and totals[1] != "0" else Outcome.BROKEN
