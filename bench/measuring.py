"""What the benchmarks share: the program under test, compile databases, and a command's cost."""

import json
import os
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
JACKDAW = ROOT / "build" / "jackdaw"


@dataclass
class Cost:
    seconds: float  # Of CPU, for all of the command's processes.
    megabytes: float  # The peak of the largest one.

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 1 else 1}f} s, {self.megabytes:.0f} MB"


def cost(*words: object, folder: Path = Path(), output: Path = Path(os.devnull),
         pieces: Iterable[bytes] = ()) -> Cost:
    """Runs a command with `pieces` on its standard input. Its failure ends the benchmark."""
    command = [str(word) for word in words]
    # The peak that wait4 gives includes this script's own memory, so GNU time stands between.
    with (tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile() as errors,
          output.open("w") as results,
          subprocess.Popen(["time", "-qf%M", "-o", peak.name, *command], cwd=folder,
                           stdin=subprocess.PIPE, stdout=results, stderr=errors) as child):
        assert child.stdin is not None
        child.stdin.writelines(pieces)
        child.stdin.close()
        _, status, used = os.wait4(child.pid, 0)
        if status != 0:
            errors.seek(0)
            raise SystemExit(f"{shlex.join(command)[:200]} failed:\n"
                             f"{errors.read()[-2000:].decode(errors='replace')}")
        return Cost(used.ru_utime + used.ru_stime, int(peak.read()) / 1024)


def median_seconds(runs: int, *words: object) -> float:
    return statistics.median(cost(*words).seconds for _ in range(runs))


def json_of(*arguments: object) -> Any:
    """What a command of Jackdaw's prints with `--format json`."""
    with tempfile.NamedTemporaryFile() as output:
        cost(JACKDAW, *arguments, "--format", "json", output=Path(output.name))
        return json.load(output)


@dataclass
class Compilation:
    folder: Path
    file: Path
    arguments: list[str]  # Without the compiler's name.


def compilations(database: Path) -> list[Compilation]:
    """From the folder of a compile database."""
    return [Compilation(Path(entry["directory"]), Path(entry["directory"], entry["file"]),
                        (entry.get("arguments") or shlex.split(entry["command"]))[1:])
            for entry in json.loads((database / "compile_commands.json").read_text())]
