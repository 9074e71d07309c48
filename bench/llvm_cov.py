"""The branches that a suite takes, as Jackdaw and as llvm-cov count them."""

import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Branches:
    taken: Counter[int] = field(default_factory=Counter)  # For each line.
    total: Counter[int] = field(default_factory=Counter)


def branches_in(lcov: str) -> dict[str, Branches]:
    """For each file's name."""
    files: dict[str, Branches] = {}
    for record in lcov.split("SF:")[1:]:
        branches = files.setdefault(Path(record.partition("\n")[0]).name, Branches())
        for line, count in re.findall(r"^BRDA:(\d+),\w+,\w+,(\S+)", record, re.MULTILINE):
            branches.total[int(line)] += 1
            branches.taken[int(line)] += count not in ("-", "0")
    return files


def by_jackdaw(suite: Path) -> dict[str, Branches]:
    return branches_in((suite / "lcov.info").read_text())


def by_llvm_cov(suite: Path) -> tuple[int, dict[Path, Branches]]:
    """Runs the suite, which must pass. Returns the number of tests, and each unit's branches."""
    with tempfile.TemporaryDirectory() as work:
        def run(*words: object) -> str:
            return subprocess.run([str(word) for word in words], check=True, capture_output=True,
                                  errors="replace",
                                  env=os.environ | {"LLVM_PROFILE_FILE": f"{work}/raw/%m"}).stdout

        passed = run("make", "-sC", suite, "test", "CC=clang-19", f"BUILD={work}",
                     "EXTRA_CFLAGS=-fprofile-instr-generate -fcoverage-mapping").split()[-4]
        run("llvm-profdata-19", "merge", f"{work}/raw", "-o", f"{work}/profile")
        units = {}
        for kept in sorted(suite.glob("kept/*.json")):
            source = suite / json.loads(kept.read_text())["source"]["path"]
            units[source] = branches_in(
                run("llvm-cov-19", "export", "-format=lcov", f"{work}/test_{kept.stem}",
                    f"-instr-profile={work}/profile")).get(source.name, Branches())
        return int(passed), units
