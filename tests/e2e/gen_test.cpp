#include "e2e/suite.hpp"

namespace jackdaw {

using testing::HasSubstr;
using testing::Not;

TEST(Gen, TheExampleSuiteCatchesAnOffByOne) {
    Suite suite;
    suite.copy("examples/thermostat");
    const Json unit = suite.generate({"thermostat.c"});
    EXPECT_EQ(unit["goals"]["branch"]["covered"], unit["goals"]["branch"]["total"]);
    EXPECT_THAT(suite.makeTest().output,
                testing::EndsWith(unit["tests"].dump() + " passed, 0 failed\n"));
    suite.edit("thermostat.c", "value > MAX_SET_POINT", "value >= MAX_SET_POINT");
    EXPECT_NE(suite.makeTest().status, 0);
}

TEST(Gen, TheSameSeedGivesTheSameTestsForAnyNumberOfJobs) {
    Suite suite;
    suite.copy("examples/thermostat");
    for (const char* jobs : {"1", "2"}) {
        ASSERT_EQ(
            suite.jackdaw({"gen", "thermostat.c", "--seed", "5", "-j", jobs, "-o", jobs}).status,
            0);
    }
    EXPECT_EQ(suite.read("1/test_thermostat.c"), suite.read("2/test_thermostat.c"));
}

TEST(Gen, SixIndependentConditionsTakeSevenTests) {
    Suite suite;
    suite.copy("tests/cases/special/route_lock.c");
    const Json unit = suite.generate({"route_lock.c", "--goals", "mcdc"});
    EXPECT_EQ(unit["goals"]["mcdc"]["covered"], 6);
    EXPECT_EQ(unit["tests"], 7);
}

TEST(Gen, AWrongByteHandedToAStubFailsATest) {
    Suite suite;
    suite.copy("tests/cases/constructs/stubs.c");
    suite.generate({"stubs.c", "--goals", "branch"});
    suite.edit("stubs.c", "0x55", "0x56");
    EXPECT_THAT(suite.makeTest().output, HasSubstr("is 0x56, expected 0x55"));
}

TEST(Gen, StateIsBuiltByCallsWhereItCanBe) {
    Suite suite;
    suite.copy("tests/cases/constructs/heap.c");
    suite.generate({"heap.c", "--goals", "branch"});
    const std::string tests = suite.read("jackdaw-tests/test_heap.c");
    EXPECT_THAT(tests, HasSubstr("stack *s = stack_new("));
    EXPECT_THAT(tests, Not(HasSubstr("by hand")));
}

TEST(Gen, NoCheckRestsOnALineNumberOrAPath) {
    Suite suite;
    suite.generateFrom("void trace(const char *file, int line, int code);\nint run(int code) { "
                       "trace(__FILE__, __LINE__, code); return code > 3; }\n");
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"),
                HasSubstr("CHECK_CALLED(trace, ANY, ANY, "));
    suite.edit("unit.c", "void", "\n\nvoid");
    EXPECT_EQ(suite.makeTest().status, 0);
}

TEST(Gen, AHangingTestFailsByName) {
    Suite suite;
    suite.generateFrom("int one(void) { return 1; }\n");
    suite.edit("unit.c", "return 1;", "for (;;) {}");
    const CommandResult result = suite.makeTest({"EXTRA_CFLAGS=-DJACKDAW_TIME_LIMIT=1"});
    EXPECT_THAT(result.output, HasSubstr("FAIL one_runs: hangs\n0 passed, 1 failed"));
}

TEST(Gen, AStubTakesTheUnitsOwnCalleeWhereNothingElseWill) {
    Suite suite;
    const Json unit = suite.generateFrom("static int ready(void) { return 1; }\nint start(void) { "
                                         "if (!ready()) return -1; return 0; }\n");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 2);
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"), HasSubstr("STUB_INSTEAD(ready);"));
    EXPECT_EQ(suite.makeTest().status, 0);
}

TEST(Gen, LinkModesChooseWhichCalleesAreReal) {
    const auto stubsWith = [](const std::string& mode) {
        Suite suite;
        suite.write("a dir/unit.c", "#include \"api.h\"\nint both(unsigned char x) { return "
                                    "twice(x) + next_id() > LIMIT; }\n");
        suite.write("inc/api.h", "int twice(int x);\nint next_id(void);\n");
        suite.write("lib.c", "static int id;\nint twice(int x) { return 2 * x; }\nint "
                             "next_id(void) { return ++id; }\nvoid absent(void);\nvoid "
                             "unused(void) { absent(); }\n");
        suite.write(
            "compile_commands.json",
            R"([{"directory": ".", "file": "a dir/unit.c", "command": "ccache cc -I inc '-DLIMIT=(3 + 4)' -c 'a dir/unit.c'"},
                        {"directory": ".", "file": "lib.c", "arguments": ["cc", "-c", "lib.c"]}])");
        suite.generate({"a dir/unit.c", "-p", ".", "--link", mode, "--goals", "branch"});
        EXPECT_EQ(suite.makeTest().status, 0);
        const std::string fixture = suite.read("jackdaw-tests/fixture_unit.h");
        return std::pair(fixture.find("int twice(") != std::string::npos,
                         fixture.find("int next_id(") != std::string::npos);
    };
    EXPECT_EQ(stubsWith("none"), std::pair(true, true));
    EXPECT_EQ(stubsWith("auto"), std::pair(false, true));
    EXPECT_EQ(stubsWith("all"), std::pair(false, false));
}

TEST(Gen, AFunctionOfAHandleIsRealOnlyWhenSomethingRealMakesTheHandle) {
    Suite suite;
    suite.write("lib.c", R"(#include <stdlib.h>
struct port { int level; };
struct queue { int depth; };
int port_level(struct port *port) { return port->level; }
struct queue *queue_new(void) { return calloc(1, sizeof(struct queue)); }
int queue_depth(struct queue *queue) { return queue->depth; }
)");
    suite.write("unit.c", R"(struct port;
struct queue;
int port_level(struct port *port);
struct queue *queue_new(void);
int queue_depth(struct queue *queue);
int is_high(struct port *port) { return port_level(port) > 5 ? 1 : 0; }
int fresh_depth(void) { struct queue *queue = queue_new(); return queue ? queue_depth(queue) : -1; }
)");
    suite.write("compile_commands.json",
                R"([{"directory": ".", "file": "unit.c", "command": "cc -c unit.c"},
                                             {"directory": ".", "file": "lib.c", "command": "cc -c lib.c"}])");
    EXPECT_EQ(
        suite.generate({"unit.c", "-p", ".", "--goals", "branch"})["goals"]["branch"]["covered"],
        4);
    const std::string fixture = suite.read("jackdaw-tests/fixture_unit.h");
    EXPECT_THAT(fixture, HasSubstr("int port_level("));
    EXPECT_THAT(fixture, testing::Not(HasSubstr("int queue_depth(")));
}

TEST(Gen, AFileNameStaysTextInTheMakefile) {
    Suite suite;
    const std::string file = "a;touch hit;b/it's:=*|% $#.c";
    suite.write(file, "int half(int x) { return x > 3 ? x / 2 : 0; }\n");
    suite.generate({file, "--goals", "branch"});
    EXPECT_EQ(suite.makeTest().status, 0);
    suite.edit(file, "x / 2", "x / 2 + 1");
    EXPECT_THAT(suite.makeTest().output, HasSubstr("1 passed, 1 failed"));
    EXPECT_FALSE(fs::exists(suite.path() / "jackdaw-tests/hit"));
}

TEST(Gen, ATestForAMutantIsNamedByWhatItsStatementIsFor) {
    Suite suite;
    suite.write("unit.c", R"(struct tank { unsigned level; };
void pump(unsigned rate);
void fill(struct tank *tank, unsigned char litres) {
    tank->level += litres * 2u;
}
void drive(unsigned char rate) {
    pump(rate * 3u);
}
unsigned twice(unsigned char x) {
    return x * 2u;
}
)");
    suite.generate({"unit.c"});
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"),
                testing::AllOf(HasSubstr("(fill_pins_level)"), HasSubstr("(drive_pins_pump)"),
                               HasSubstr("(twice_pins_result)")));
}

TEST(Gen, CodeThatNestsTooDeeplyIsRefusedByName) {
    Suite suite;
    std::string text = "int pick(int x) {";
    for (int i = 0; i < 2500; ++i) {
        text += "if (x == " + std::to_string(i) + ") return 1; else ";
    }
    suite.write("unit.c", text + "return 0; }\n");
    const CommandResult result = suite.jackdaw({"gen", "unit.c"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, HasSubstr("unit.c:1: pick nests more than 2000"));
}

TEST(Gen, ACopyOfAWildSizeDoesNotEndTheSearch) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(#include <string.h>
int room;
char packet[16];
int send_nothing(int kind)
{
    int length = room < 4 ? room - 4 : 0;
    if (length)
        memcpy(packet, NULL, length);
    return kind == 77 ? 1 : 0;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
}

TEST(Gen, AnIndexThatLeapsOutOfALocalIsAFinding) {
    Suite suite;
    const Json unit = suite.generateFrom(
        R"(static int at(const unsigned char *bytes, int index) { return bytes[index]; }
int peek(int is_far)
{
    unsigned char frame[10] = {0};
    return is_far ? at(frame, 200) * 0 : at(frame, 9) + at(frame + 10, -10);
}
)");
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"), HasSubstr("STUB_INSTEAD(at)"));
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 2);
    ASSERT_EQ(unit["findings"].size(), 1);
    EXPECT_EQ(unit["findings"][0]["kind"], "out-of-bounds");
}

TEST(Gen, ALibraryFunctionThatTheHeaderRedirectsCanBeAStub) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(#define _FILE_OFFSET_BITS 64
#include <stdio.h>
int has_number(const char *path)
{
    FILE *file = fopen(path, "r");
    return file && fscanf(file, "%*d") == 0;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
    EXPECT_EQ(suite.jackdaw({"check"}).status, 0);
}

TEST(Gen, NoTestRestsOnTheHashOfAnAddress) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(int slot_of(const int *key, unsigned char slots)
{
    if (!key)
        return -1;
    return (unsigned long)key % (slots | 1u) == 0;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 1);
    EXPECT_TRUE(unit["findings"].empty());
}

TEST(Gen, BadInputNamesItsCauseAndWritesNothing) {
    Suite suite;
    suite.write("syntax.c", "int f(void) {\n  return 1\n}\n");
    suite.write("header.c", "#include \"absent.h\"\n");
    suite.write("class.cpp", "class A {};\n");
    suite.write("data.c", "int table[3];\n");
    suite.write("fine.c", "int speed(void) { return 1; }\n");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
        {{"gen", "missing.c"}, "missing.c: cannot be read"},
        {{"gen", "syntax.c"}, "syntax.c:2: expected ';'"},
        {{"gen", "header.c"}, "header.c:1: 'absent.h' file not found\n  name its folder"},
        {{"gen", "class.cpp"}, "this is C++"},
        {{"gen", "data.c"}, "there is no function to test"},
        {{"gen", "fine.c", "--function", "sped"}, "did you mean \"speed\"?"}};
    for (const auto& [arguments, message] : cases) {
        const CommandResult result = suite.jackdaw(arguments);
        EXPECT_EQ(result.status, 2) << message;
        EXPECT_THAT(result.errors, HasSubstr(message));
        EXPECT_FALSE(fs::exists(suite.path() / "jackdaw-tests")) << message;
    }
}

} // namespace jackdaw
