#!/usr/bin/env python3
"""Measure `jackdaw mine`: accuracy on public and simulated logs, CPU time and memory."""

import argparse
import csv
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
JACKDAW = str(ROOT / "build" / "jackdaw")


def mine(*arguments: object) -> Any:
    done = subprocess.run([JACKDAW, "mine", *map(str, arguments), "--format", "json"],
                          check=True, capture_output=True)
    return json.loads(done.stdout)


def cost(*arguments: object, pieces: Iterable[bytes] = ()) -> tuple[float, float]:
    """CPU seconds and peak megabytes of one run, with `pieces` on its standard input."""
    child = subprocess.Popen([JACKDAW, "mine", *map(str, arguments)], stdin=subprocess.PIPE,
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    assert child.stdin is not None
    peak = 0.0
    for piece in pieces:
        child.stdin.write(piece)
        # The child's own figure: that of wait4 includes this script's memory before the exec.
        status = Path(f"/proc/{child.pid}/status").read_text()
        peak = int(status.split("VmHWM:")[1].split()[0]) / 1024
    child.stdin.close()
    _, code, usage = os.wait4(child.pid, 0)
    assert code == 0, arguments
    return usage.ru_utime + usage.ru_stime, peak


def median_seconds(*arguments: object) -> float:
    return statistics.median(cost(*arguments)[0] for _ in range(5))


def groups(labels: Sequence[Hashable]) -> set[tuple[int, ...]]:
    members: dict[Hashable, list[int]] = defaultdict(list)
    for line, label in enumerate(labels):
        members[label].append(line)
    return {tuple(lines) for lines in members.values()}


def templates(data: Path, scratch: Path) -> None:
    accuracies = []
    contents = ""
    for table in sorted(data.rglob("*_structured.csv")):
        rows = list(csv.DictReader(table.open(errors="replace")))
        text = "".join(row["Content"] + "\n" for row in rows)
        contents += text
        (scratch / "content.log").write_text(text)
        found = groups(mine("templates", scratch / "content.log")["lines"])
        right = found & groups([row["EventId"] for row in rows])
        accuracies.append(sum(map(len, right)) / len(rows))
        print(f"{table.name}: grouping accuracy {accuracies[-1]:.4f}")
    print(f"mean: {statistics.mean(accuracies):.4f}")
    (scratch / "content.log").write_text(contents * (2_000_000 // contents.count("\n")))
    seconds = median_seconds("templates", scratch / "content.log")
    print(f"2 million of these lines: {seconds:.2f} s, {2 / seconds:.1f} million a second")


def patterns(data: Path) -> None:
    chess = next(data.rglob("chess.txt"))
    for form in ("count", "text"):
        seconds = median_seconds("patterns", chess, "--min-support", "50%", "--format", form)
        print(f"chess at 50%, --format {form}: {seconds:.3f} s")


def simulate(scratch: Path, jobs: int, seed: int) -> tuple[Path, list[str]]:
    """The log, and its useful lines."""
    with (scratch / "operator.log").open("w") as log:
        subprocess.run([scratch / "example" / "simulator", str(jobs), str(seed),
                        scratch / "truth.log"], check=True, stdout=log)
    return scratch / "operator.log", (scratch / "truth.log").read_text().splitlines()


def cleaning(scratch: Path) -> None:
    for jobs in (100, 500):
        scores, orders = [], []
        for seed in range(1, 21):
            log, useful = simulate(scratch, jobs, seed)
            marks = scratch / "marks.log"
            marks.write_text("\n".join(random.Random(seed).sample(useful, len(useful) // 20)))
            lines = log.read_text().splitlines()
            kept = {lines[k["line"] - 1] for k in mine("clean", log, "--useful", marks)["kept"]}
            scores.append(2 * len(kept & set(useful)) / (len(kept) + len(useful)))
            orders.append(mine("model", log, "--useful", marks, "-o", scratch / "m.csv")["order"])
        print(f"{jobs} jobs, 20 seeds: F1 mean {statistics.mean(scores):.4f}, least "
              f"{min(scores):.4f}; order 2 chosen {orders.count(2)} times")


def window(scratch: Path) -> None:
    piece = simulate(scratch, 7000, 1)[0].read_bytes()
    for size in (10**8, 10**9):
        seconds, peak = cost("patterns", "-", "--window", 1000, "--min-support", "20%",
                             pieces=[piece] * round(size / len(piece)))
        print(f"a window of 1000 uses over {size / 1e9} GB: {seconds:.1f} s, {peak:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["templates", "patterns", "cleaning", "window"])
    parser.add_argument("data", type=Path, nargs="?", default=Path(),
                        help="a folder with Loghub's *_structured.csv, or FIMI's chess.txt")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if given.what == "templates":
            templates(given.data, scratch)
        elif given.what == "patterns":
            patterns(given.data)
        else:
            shutil.copytree(ROOT / "examples" / "interlocking", scratch / "example")
            subprocess.run(["make", "-sC", scratch / "example", "simulator"], check=True)
            (cleaning if given.what == "cleaning" else window)(scratch)


if __name__ == "__main__":
    main()
