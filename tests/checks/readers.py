"""`mine`, `usage` and `order` read their inputs as the formats mean them, or refuse them by name."""

from harness import *

ORDER = "--sequential --closed --min-support 1 --format json"


def refused(command: str, *words: str) -> None:
    output = sh(f"jackdaw {command}", expect=2)[1]
    require(all(word in output for word in words), f"`{command}` says {output[:200]}")


def patterns(arguments: str) -> list[str]:
    found = json.loads(sh(f"jackdaw mine patterns {arguments} {ORDER} 2>/dev/null")[1])["patterns"]
    return sorted("".join(pattern["items"]) for pattern in found)


def table(*times: object, column: str = "time") -> None:
    """The events a, b, c... at these times, with the last row first."""
    rows = [f"1;{time};{name}" for time, name in zip(times, "abcdefgh")]
    write("log.csv", f"case;{column};activity\n" + "\n".join(rows[-1:] + rows[:-1]))


def uses(arguments: str, *expected: str) -> None:
    require(patterns(arguments) == sorted(expected), f"the uses are {patterns(arguments)} for {Path(arguments.split()[0]).read_text()}")


def arcs(model: str) -> dict[str, Any]:
    found = json.loads(sh(f"jackdaw usage analyze {model} --format json 2>/dev/null")[1])["arcs"]
    return {arc["stimulus"]: arc for arc in found if arc["stimulus"]}


def has_chances(model: str, **expected: float) -> None:
    found = {name: round(arc["probability"], 9) for name, arc in arcs(model).items()}
    require(found == expected, f"the chances are {found}")


def walks(model: str) -> set[str]:
    tests = json.loads(sh(f"jackdaw usage gen {model} --sampler random --count 300 --format json 2>/dev/null")[1])["tests"]
    return {" ".join(filter(None, test["stimuli"])) for test in tests}


def edge(name: str, source: str, target: str, **more: Any) -> dict[str, Any]:
    return {"id": name, "name": name, "sourceVertexId": source, "targetVertexId": target, **more}


def graph(set_up: str, edges: list[Any], **vertices: dict[str, Any]) -> dict[str, Any]:
    """Starts in the vertex `a`, if it has one."""
    names = sorted({end for each in edges for end in (each["sourceVertexId"], each["targetVertexId"])} | set(vertices))
    return {"startElementId": "a" if "a" in names else None, "actions": [set_up], "edges": edges,
            "vertices": [{"id": name, "name": name, **vertices.get(name, {})} for name in names]}


def graphs(*models: Any) -> None:
    write("m.json", json.dumps({"models": models}))


def check_numbers_keep_their_order_whatever_their_size_and_spelling():
    for times in ((5, 9_223_372_036, 9_223_372_037, 9_300_000_000_000_000), (19991231, 20000101, 20000132),
                  (20240314135959, 20240314135960, 20240314139999), ("-1.5", "-1.25", "1e-5", "0,5", "2E+3"),
                  ("12:30.25", "12:30.5", "12:31.0")):
        table(*times)
        uses("log.csv", "abcdefgh"[:len(times)])
    write("log", "17000101235960 case=1 op=b\n17000101235999 case=1 op=c\n17000101000000 case=1 op=a")
    uses("log --activity op", "abc")


def check_a_gap_needs_the_unit():
    table(9_100_000_000, 9_100_000_500, 9_300_000_000)
    refused("mine summary log.csv --gap 1s", "log.csv:2", "--time-unit")
    uses("log.csv --gap 1s --time-unit ms", "ab", "c")
    table(100, 900, 5000, column="timeMillis")
    uses("log.csv --gap 1s --time timeMillis", "ab", "c")
    table(20240131, 20240201, 20240203)
    uses("log.csv --gap 1d", "ab", "c")


def check_times_that_have_no_common_order_are_refused():
    for times in ((1710424800, 1710424801000), ("2024-03-14 10:00", 45365.5), ("2024-03-14 10:00", "11:00:00"),
                  ("2024-03-14 10:00", "2024-03-14 10:30+01:00"), (950, "1,250")):
        table(*times)
        refused("mine summary log.csv", "log.csv:", str(times[1]))


def check_a_date_in_columns_of_its_own_counts():
    for header, later, earlier in (("Month,Date", "Jul,1", "Jun,30"), ("Date,Day", "Dec,11", "Dec,10"),
                                   ("year,month,day", "2024,2,1", "2024,1,2"), ("day", "2024-01-02", "2024-01-01")):
        write("log.csv", f"case,{header},Time,op\n1,{later},09:00:00,b\n1,{earlier},10:00:00,a\n1,{later},11:00:00,c")
        uses("log.csv", "abc")
    write("log.csv", "case,date,time,op\n1,2024-01-01,900,a\n1,2024-01-02,50,b")
    refused("mine summary log.csv", "log.csv:3", "--time-column")


def check_text_keeps_one_kind_of_time_and_its_own_case():
    write("log", "12-31 23:59:58.000 case=x/1 op=a\n3.5 case=x/1 op=z\n01-01 00:00:01.000 in this case op=b parent_case=9 case=x/1\n"
                 "01-13 00:00:02.000 case=x/2 op=c")
    uses("log --activity op", "ab", "c")
    write("log", "log.2024-05-16_13:00:00 2024-05-16 00:00:02 case=1 op=b\nlog.2024-05-16_14:00:00 2024-05-16 00:00:01 case=1 op=a")
    uses("log --activity op", "ab")


def check_an_event_without_a_time_stays_in_its_place():
    def event(name: str, day: str) -> str:
        time = day and f'<date key="time:timestamp" value="2024-01-{day}T00:00:00Z"/>'
        return f'<event><string key="concept:name" value="{name}"/>{time}</event>'
    write("log.xes", f"<log><trace>{event('x', '20')}</trace><trace>{event('a', '')}{event('b', '01')}{event('c', '')}</trace></log>")
    uses("log.xes", "abc", "x")


def check_spmf_is_read_with_time_stamps_and_refused_with_other_annotations():
    write("s.txt", "<0>\t1\t-1\t<4>\t2\t-1\t-2")
    uses("s.txt", "12")
    write("s.txt", "1 -1 2(0) 3 -1 -2")
    uses("s.txt", "13")
    for line, word in (("<0> 1(1) -1 -2", "1(1)"), ("1 2:9:4 5", "2:9:4"), ("1[4] -1 -2 SUtility:4", "1[4]"), ("1 1 -3 2 -1 -2", "-3"),
                       ("1 2|7", "2|7"), ("1 -1 -2 2 -1 -2", "-2"), ("<2> 1 -1 <1> 2 -1 -2", "<1>"), ("1 2 #SUP: 3", "#SUP:")):
        write("s.txt", f"1 -1 -2\n{line}")
        refused("mine summary s.txt --input transactions", "s.txt:2", word)


def check_weights_count_among_the_open_edges():
    graphs(graph("on = false", [edge("x", "a", "z", weight=0.8, guard="on"), edge("y", "a", "z", weight=0.7, guard="!on"), edge("rest", "a", "z")]))
    has_chances("m.json", y=0.7, rest=0.3)
    graphs(graph("on = true", [edge("first", "a", "a", weight=1, guard="on", actions=["on = false"]), edge("then", "a", "z")]))
    require(walks("m.json") == {"first then"}, f"the walks are {walks('m.json')}")
    graphs(graph("on = true", [edge("x", "a", "z", weight=0.8, guard="on"), edge("y", "a", "z", weight=0.7)]))
    refused("usage analyze m.json", "1.5")


def check_a_shared_vertex_acts_once_and_only_when_it_is_visited():
    counting = {"sharedState": "S", "actions": ["global.n++"]}
    graphs(graph("global.n = 0", [edge("stay", "a", "z", guard="global.n == 1")], a=counting),
           graph("", [edge("jump", "b", "y", guard="global.n == 2"), edge("wrong", "b", "y", guard="global.n != 2")], b=counting))
    require(walks("m.json") == {"stay", "jump"}, f"the walks are {walks('m.json')}")
    graphs(graph("global.ok = false", [edge("on", "a", "z", guard="global.ok")], a={"sharedState": "S"}),
           graph("", [], b={"sharedState": "S", "actions": ["global.ok = true"]}))
    require(walks("m.json") == {"on"}, f"the walks are {walks('m.json')}")


def check_what_a_script_cannot_know_is_left_to_the_tester():
    graphs(graph("valid = false; ready = false", [
        edge("ask", "a", "b", actions=["valid = isValid()", "ready = true"]), edge("early", "b", "z", guard="!ready"),
        edge("yes", "b", "z", guard="valid"), edge("no", "b", "z", guard="!valid"), edge("far", "b", "z", guard="global.far"),
        edge("unset", "b", "z", guard="typeof global.far != 'undefined'")]))
    has_chances("m.json", ask=1, yes=0.333333333, no=0.333333333, far=0.333333333)


def diagram(*lines: str) -> None:
    write("m.puml", "\n".join(["@startuml", "[*] --> Run", *lines, "Run --> [*] : stop", "@enduml"]))


def check_internal_transitions_in_each_spelling_and_no_prose():
    diagram(r"Run : entry/start()\ntick/n++\n**exit** / end()", "Run : key(code) [code > 0]/beep", "Run : button down / lamp = 1",
            "Run : do / {\\n a / b;\\n}", "Run : internal: ping", "Run : read/write mode", "Run : Speed [km/h]", "Run : on entry / x()",
            "Run : entering / y()", "Run : comment / The motor turns")
    require(set(arcs("m.puml")) == {"tick", "key(code)", "button down", "ping", "stop"}, f"the arcs are {list(arcs('m.puml'))}")
    diagram("Run --> Wait : poll", "Wait : poll/read", "Wait --> Run : back")
    require("poll poll back stop" in walks("m.puml"), "a known trigger is taken for prose")


def check_a_deferred_trigger_is_not_sent():
    diagram("state Run {", "[*] --> Busy", "Busy : stop / defer", "Busy --> Idle : done", "}")
    require(walks("m.puml") == {"done stop"}, f"the walks are {walks('m.puml')}")


def check_a_step_names_the_guards_that_could_turn_it_aside():
    def steps(stimulus: str) -> set[tuple[str, frozenset[str]]]:
        found = json.loads(sh("jackdaw usage analyze m.puml --format json 2>/dev/null")[1])["arcs"]
        return {(arc["to"], frozenset(arc["condition"].split("; "))) for arc in found
                if arc["stimulus"] == stimulus and arc["from"] in ("Busy", "A + X")}
    diagram("state Run {", "[*] --> Busy", "Busy --> Idle : stop [dirty]", "}")
    require(steps("stop") == {("Idle", frozenset({"dirty"})), ("Exit", frozenset({"not dirty"}))}, f"the steps are {steps('stop')}")
    diagram("state Run {", "[*] --> A", "A --> B : go", "--", "[*] --> X", "X --> Y : go [hot]", "}")
    require(steps("go") == {("B + Y", frozenset({"hot"})), ("B + X", frozenset({"not hot"}))}, f"the steps are {steps('go')}")
    diagram("state Run {", "[*] --> A", "A --> B : go", "--", "[*] --> X", "X --> Y : go [hot]", "X --> Z : go [!hot]", "}")
    require(steps("go") == {("B + Y", frozenset({"hot"})), ("B + Z", frozenset({"!hot"}))}, f"the steps are {steps('go')}")


def check_an_operand_is_no_probability():
    diagram("Run --> [*] : trim [load > (0.9)] / gain = (0.1) (0.25)")
    has_chances("m.puml", trim=0.25, stop=0.75)


def check_a_missing_part_of_a_diagram_is_refused():
    diagram("!include errors.puml")
    refused("usage analyze m.puml", "m.puml:3", "errors.puml")


def check_a_local_transition_leaves_other_regions_alone():
    def region(*states: str) -> str:
        return (f'<region><subvertex xmi:type="uml:Pseudostate" xmi:id="i{states[0]}"/><transition xmi:type="uml:Transition" xmi:id="t{states[0]}" source="i{states[0]}" target="{states[0]}"/>'
                + "".join(f'<subvertex xmi:type="uml:State" xmi:id="{name}" name="{name}"/>' for name in states) + "</region>")
    def transition(name: str, source: str, target: str, kind: str = "external") -> str:
        return f'<transition xmi:type="uml:Transition" xmi:id="t_{name}" name="{name}" source="{source}" target="{target}" kind="{kind}"/>'
    write("m.uml", '<uml:Model xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmlns:uml="http://www.eclipse.org/uml2/5.0.0/UML">'
          '<packagedElement xmi:type="uml:StateMachine" xmi:id="m" name="m"><region><subvertex xmi:type="uml:FinalState" xmi:id="end"/>'
          f'<subvertex xmi:type="uml:State" xmi:id="On" name="On">{region("A1", "A2")}{region("B1", "B2")}</subvertex>'
          '<subvertex xmi:type="uml:Pseudostate" xmi:id="start"/>' + transition("", "start", "On") + transition("a", "On", "A2", "local") + transition("b", "B1", "B2") + transition("off", "B2", "end")
          + "</region></packagedElement></uml:Model>")
    require("b a off" in walks("m.uml") and "b a b off" not in walks("m.uml"), "the other region starts again")


def check_order_follows_a_function_through_two_structs_and_a_void_pointer():
    write("a.c", """
struct motor { int id; void (*step)(int); int speed; }; struct device { int id; void (*poll)(int); };
struct timer { int id; void (*fire)(int); };
static void turn(int n) {} static void ring(int n) {}
static void poll(void *any) { struct device *device = any; device->poll(1); }
int main(void) { struct motor motor = {1, turn}; struct timer timer = {2, ring}; poll(&motor); timer.fire(2); }""")
    plan = json.loads(sh("jackdaw order a.c --format json 2>/dev/null")[1])
    edges = {tuple(plan["functions"][edge[end]]["name"] for end in ("from", "to")) for edge in plan["edges"]}
    require(edges == {("main", "poll"), ("poll", "turn"), ("main", "ring")}, f"the edges are {edges}")
