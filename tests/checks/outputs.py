"""No output replaces a file that Jackdaw did not write, or that was edited; its own it replaces."""

import xml.dom.minidom

from harness import *

MODEL = "from,to,stimulus,probability\nStart,On,go,1\nOn,On,stay,0.5\nOn,End,stop,0.5"
REPORTS = ["report.html", "report.json", "report.sarif", "junit.xml", "cobertura.xml", "lcov.info",
           "code-quality.json", "traceability.csv"]
MINE = "jackdaw mine model log.csv --order 1 -o"
PLOT = "jackdaw usage gen m.csv --format summary --plot"


def snapshot() -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file() and ".git" not in file.parts}


def refuses(command: str, name: str) -> None:
    """The command names the file, and changes and leaves nothing."""
    before = snapshot()
    require(name in sh(command, expect=2)[1], f"`{command}` does not name {name}")
    require(snapshot() == before, f"`{command}` refuses, but changes files")


def inputs() -> None:
    write("m.csv", MODEL)
    write("log.csv", "case,activity\n1,open\n1,close\n2,open\n2,read\n2,close")


def check_a_plot_and_a_model_replace_only_their_own_unedited_file():
    inputs()
    for command, name, word in ((MINE, "model.csv", "read"), (PLOT, "plot.svg", "tests")):
        sh(f"{command} {name} && sed -i 's/$/\\r/' {name} && XDG_CACHE_HOME=/nowhere {command} {name}")
        edit(name, word, "mine")
        refuses(f"{command} {name}", name)
        write(name, "my notes")
        refuses(f"{command} {name}", name)
    write("model.csv", "from,to,stimulus,probability,count\nEnter,Idle,open,1,2\nIdle,Exit,,1,2")
    refuses(f"{MINE} model.csv", "model.csv")


def check_a_mined_model_reads_back_and_is_no_place_for_its_own_plot():
    inputs()
    require("note" not in sh(f"{MINE} mined.csv >/dev/null && jackdaw usage analyze mined.csv")[1], "the checksum gets a note")
    refuses("jackdaw usage gen mined.csv --plot ./mined.csv", "mined.csv")
    refuses(f"{PLOT} mined.csv", "mined.csv")
    refuses("jackdaw mine model mined.csv --activity stimulus --case from -o mined.csv", "mined.csv")


def check_links_stay_links_and_lead_to_no_loss():
    inputs()
    sh(f"ln -s m.csv to_model.svg; ln m.csv twin.svg; ln -s absent dangling.svg; {PLOT} own.svg; ln -s own.svg link.svg; ln own.svg old.svg")
    for name in ("to_model.svg", "twin.svg", "dangling.svg"):
        refuses(f"{PLOT} {name}", name)
    old = Path("old.svg").read_text()
    sh(f"{PLOT} link.svg --sampler random")
    require(Path("link.svg").is_symlink() and "random" in Path("own.svg").read_text(), "the link is replaced")
    require(Path("old.svg").read_text() == old, "a hard link changes too")
    sh("ln -s absent jackdaw.toml")
    refuses("jackdaw init", "jackdaw.toml")


def check_streams_and_empty_files_take_an_output():
    inputs()
    sh(f"echo first > all; {PLOT} /proc/self/fd/1 >> all; {PLOT} >(cat > piped); wait $!; touch empty; {PLOT} empty")
    require(Path("all").read_text().startswith("first\n<svg"), "the redirected file is replaced")
    for name in ("piped", "empty"):
        xml.dom.minidom.parse(name)


def check_a_usage_suite_is_written_whole_or_not_at_all():
    inputs()
    write("u.c", "int on; void go(void) { on = 1; }")
    write("jackdaw.toml", '[usage]\nsources = ["u.c"]\n[usage.stimuli]\ngo = "go()"\nstay = ""\nstop = ""')
    command = "jackdaw usage gen m.csv --format c -o suite"
    sh(f"{command} && {command} --seed 2")
    passes()
    edit("suite/test_usage.c", "go();", "go(); go();")
    refuses(f"{command} --seed 3 --plot new.svg", "test_usage.c")
    write("other/.gitignore", "*.o")
    refuses("jackdaw usage gen m.csv --format c -o other", ".gitignore")


def check_each_edited_report_stops_gen_and_check_before_they_change_anything():
    write("a.c", "int a(int v) { return v > 3; }")
    write("jackdaw.toml", '[function.a]\nrequirements = "REQ-a"')
    gen("a.c")
    write("a.c", "int a(int v) { return v > 3; }\nint b(int v) { return v < 9; }")
    for name in REPORTS:
        file = Path("suite", name)
        written = file.read_text()
        if name.endswith((".json", ".sarif")):
            json.loads(written)
        file.write_text(written.replace("a", "e", 1) if "a" in written else "[1]\n")
        refuses("jackdaw gen a.c -o suite", name)
        file.write_text(written + "a note\n")
        refuses("jackdaw check suite", name)
        file.write_text(written)
    edit("suite/traceability.csv", "passed", "failed")
    refuses("jackdaw check suite", "traceability.csv")


def check_a_merged_traceability_table_is_still_jackdaws():
    write("a.c", "int a(int v) { return v > 3; }")
    sh(f"{GIT} init -q -b main .")
    for branch, start in (("main", ""), ("left", "main"), ("right", "main")):
        sh(f"{GIT} checkout -q -b {branch} {start}" if start else "true")
        write("jackdaw.toml", f'[function.a]\nrequirements = "REQ-{branch}"')
        gen("a.c")
        sh(f"{GIT} add -A && {GIT} commit -qm {branch}")
    sh(f"{GIT} merge left; {GIT} checkout HEAD -- jackdaw.toml; {GIT} clean -qfdx", expect=None)
    require("<<<<<<<" in Path("suite/traceability.csv").read_text(), "the two tables do not conflict")
    sh("jackdaw check suite")
    table = Path("suite/traceability.csv").read_text()
    require("REQ-right" in table and "REQ-left" not in table and "<<<" not in table, f"the table is {table}")


def check_mutate_refuses_before_it_builds():
    write("a.c", "int a(int v) { return v > 3; }")
    write("out/mutation.json", '{"schemaVersion": "2", "framework": {"name": "Mull"}, "files": {}}')
    refuses("jackdaw mutate a.c --build 'touch built' --run true -o out", "mutation.json")
