"""Programs, models and logs of any size. The same size always gives the same files."""

import gzip
import json
import math
import random
import subprocess
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path

SEED = 1


def write_lines(path: Path, lines: Iterator[str] | list[str]) -> None:
    with path.open("w") as out:
        out.writelines(line + "\n" for line in lines)


def plain_function(index: int, result: str = "value") -> str:
    """Four conditions, one of them behind a magic number."""
    draw = random.Random(SEED + index)
    return f"""int step{index}(int value, int mode)
{{
    if (value < 0 || value > {draw.randint(100, 999)})
        return -1;
    if (mode == {draw.randint(1000, 9999)})
        value = value * {draw.randint(2, 9)} + {draw.randint(1, 99)};
    else if (value > {draw.randint(10, 90)})
        value -= {draw.randint(1, 9)};
    return {result};
}}
"""


def write_unit(folder: Path, functions: int) -> None:
    write_lines(folder / "unit.c", [plain_function(index) for index in range(functions)])


def write_files(folder: Path, files: int) -> None:
    for index in range(files):
        (folder / f"unit{index}.c").write_text(plain_function(index))


def write_tree(folder: Path, functions: int) -> None:
    """Each function of `unit.c` calls up to three later ones."""
    def result(index: int) -> str:
        callees = range(3 * index + 1, min(3 * index + 4, functions))
        return "".join(f"step{callee}(value, mode) / 4 + " for callee in callees) + "value"

    write_lines(folder / "unit.c",
                [plain_function(index, result(index)) for index in reversed(range(functions))])


def write_tested_unit(folder: Path, functions: int) -> None:
    """`tests.c` checks five results of each function, and leaves its magic number out."""
    write_unit(folder, functions)
    calls = [f"step{index}({value}, 0)"
             for index in range(functions) for value in (-5, 0, 9, 95, 1000)]
    prototypes = [f"int step{index}(int, int);" for index in range(functions)]

    def write_main(statements: list[str]) -> None:
        write_lines(folder / "tests.c",
                    ["#include <stdio.h>", *prototypes, "int main(void) {", *statements, "}"])

    write_main([f'printf("%d ", {call});' for call in calls])
    results = subprocess.check_output("cc unit.c tests.c -o tests && ./tests", shell=True,
                                      cwd=folder, text=True).split()
    write_main([f"if ({call} != {result}) return 1;" for call, result in zip(calls, results)])


def write_program(folder: Path, functions: int, each: int = 50) -> None:
    """Each function calls the next and two later ones; one call in a hundred goes back."""
    draw = random.Random(SEED)
    reach = max(functions // 50, 3)
    for first in range(0, functions, each):
        lines = []
        for index in range(first, min(first + each, functions)):
            steps = [1] + [draw.randint(-reach // 10 if draw.random() < 0.01 else 1, reach)
                           for _ in range(2)]
            callees = [f"f{index + step}" for step in steps if 0 < index + step < functions]
            lines += [f"int {callee}(int);" for callee in callees]
            body = "".join(f" + {callee}(x)" for callee in callees)
            lines.append(f"int f{index}(int x) {{ return x{body}; }}" if index else
                         f"int main(void) {{ int x = 0; return x{body}; }}")
        write_lines(folder / f"part{first // each}.c", lines)


Neighbour = Callable[[random.Random, int, int], int]
SHAPES: dict[str, Neighbour] = {
    "band": lambda draw, state, size: state + draw.randint(-20, 20),
    "grid": lambda draw, state, size: (state + draw.randint(-2, 2)
                                       + math.isqrt(size) * draw.randint(-1, 1)),
    "modules": lambda draw, state, size: (state - state % 100 + draw.randrange(100)
                                          + 100 * draw.choice([-1, 1, *[0] * 18])),
    "no structure": lambda draw, state, size: draw.randrange(size),
}
Arc = tuple[str, str, str, float]  # From, to, stimulus and count.


def arcs_of(size: int, shape: str, leaving: int, exit_weight: float) -> Iterator[Arc]:
    """Every hundredth state also has an arc to the end."""
    draw = random.Random(SEED)
    for state in range(size):
        for arc in range(leaving):
            target = state + 1 if arc == 0 else SHAPES[shape](draw, state, size)
            yield f"s{state}", f"s{target % size}", f"e{arc}", draw.randint(1, 9)
        if state % 100 == 0:
            yield f"s{state}", "Exit", "quit", exit_weight


def write_arc_table(path: Path, arcs: Iterator[Arc] | list[Arc]) -> None:
    write_lines(path, ["from,to,stimulus,count", *(",".join(map(str, arc)) for arc in arcs)])


def write_models(folder: Path, size: int) -> None:
    """One graph in each format, and its bindings. Only the table has weights."""
    arcs = list(arcs_of(size, "band" if size < 100 else "modules", 3, 20))
    states = [f"s{state}" for state in range(size)]
    write_arc_table(folder / "model.csv", arcs)
    write_lines(folder / "model.puml", [
        "@startuml", "[*] --> s0",
        *(f"{start} --> {end.replace('Exit', '[*]')} : {name}" for start, end, name, _ in arcs),
        "@enduml"])
    (folder / "model.json").write_text(json.dumps({"models": [{
        "name": "model", "startElementId": "s0",
        "vertices": [{"id": state, "name": state} for state in [*states, "Exit"]],
        "edges": [{"id": start + name, "name": name, "sourceVertexId": start, "targetVertexId": end}
                  for start, end, name, _ in arcs]}]}))
    write_lines(folder / "model.uml", [
        '<uml:Model xmi:version="20131001" xmlns:xmi="http://www.omg.org/spec/XMI/20131001"',
        ' xmlns:uml="http://www.eclipse.org/uml2/5.0.0/UML">',
        '<packagedElement xmi:type="uml:StateMachine" xmi:id="machine" name="model">',
        '<region xmi:type="uml:Region" xmi:id="region">',
        '<subvertex xmi:type="uml:Pseudostate" xmi:id="initial"/>',
        '<subvertex xmi:type="uml:FinalState" xmi:id="Exit" name="Exit"/>',
        *(f'<subvertex xmi:type="uml:State" xmi:id="{state}" name="{state}"/>' for state in states),
        *(f'<transition xmi:type="uml:Transition" xmi:id="{start}{name}" name="{name}" '
          f'source="{start}" target="{end}"/>'
          for start, end, name, _ in [("initial", "s0", "", 0), *arcs]),
        "</region></packagedElement></uml:Model>"])
    write_unit(folder, 1)
    write_lines(folder / "jackdaw.toml", [
        "[usage]", 'sources = ["unit.c"]', "[usage.stimuli]", 'quit = ""',
        *(f'e{arc} = "CHECK_INT({arc}, step0({arc}, 0))"' for arc in range(3))])


OPERATIONS = ["open", "set", "read", "start", "stop", "reset", "check", "close"]


def events_of(count: int) -> Iterator[tuple[str, int, str, int]]:
    """The time, case, operation and value of each. A use has ten, which mostly go in turn."""
    draw = random.Random(SEED)
    step = 0
    for index in range(count):
        step = 0 if index % 10 == 0 else step + draw.choice([0, 1, 1, 1, 2, 3])
        time = datetime(2024, 1, 1) + timedelta(seconds=index)
        yield time.isoformat(), index // 10, OPERATIONS[step % len(OPERATIONS)], draw.randrange(200)


def write_text_log(folder: Path, count: int) -> None:
    """A third of the lines are heartbeats. `useful.log` marks 200 of the others."""
    lines = [f"{time} session={case} " + (f"heartbeat from node{value}" if value % 3 == 0 else
                                          f"{operation} pump at level {value}")
             for time, case, operation, value in events_of(count)]
    write_lines(folder / "events.log", lines)
    write_lines(folder / "useful.log", [line for line in lines[:1000] if "pump" in line][:200])
    (folder / "events.log.gz").write_bytes(gzip.compress((folder / "events.log").read_bytes(), 1))


def write_structured_logs(folder: Path, count: int) -> None:
    events = list(events_of(count))
    uses = [events[first:first + 10] for first in range(0, count, 10)]
    write_lines(folder / "events.csv", ["time,case,activity,level", *(
        f"{time},{case},{operation},{value}" for time, case, operation, value in events)])
    write_lines(folder / "events.jsonl", (
        f'{{"time":"{time}","case":{case},"activity":"{operation}","level":{value}}}'
        for time, case, operation, value in events))
    write_lines(folder / "events.xes", ["<log>", *("<trace>" + "\n".join(
        f'<event><string key="concept:name" value="{operation}"/><int key="level" value="{value}"/>'
        f'<date key="time:timestamp" value="{time}"/></event>'
        for time, _, operation, value in use) + "</trace>" for use in uses), "</log>"])
    write_lines(folder / "events.txt", (
        "".join(f"{OPERATIONS.index(event[2]) + 1} -1 " for event in use) + "-2" for use in uses))


def write_bound_log(folder: Path, count: int) -> None:
    write_structured_logs(folder, count)
    write_unit(folder, 2)
    write_lines(folder / "jackdaw.toml", [
        "[usage]", 'sources = ["unit.c"]', "[usage.stimuli]",
        *(f'{name} = "step{index % 2}($level, {index})"' for index, name in enumerate(OPERATIONS))])
