#include "firmware/firmware.hpp"

namespace jackdaw {
namespace {

class Callers : public Firmware {
protected:
    /// The driver's findings that have a note, by function.
    std::map<std::string, std::string> findings() const {
        generate({"-p", ".", "driver.c"});
        const Json unit = report();
        std::map<std::string, std::string> notes;
        for (const Json& finding : unit.at("findings")) {
            if (finding.at("note") != "") {
                notes[finding.at("function")] = finding.at("note");
            }
        }
        return notes;
    }
};

TEST_F(Callers, AnAccessPastWhatAnotherFilePassesIsAFinding) {
    space.write("driver.c", R"(void put_word(unsigned char* to, unsigned word) {
    for (int i = 0; i < 4; ++i) to[i] = word >> 8 * i;
}
int item(const unsigned char* table, unsigned index) { return table[index]; }
int line_width(const char* line) { int n = 0; while (line[n] != '\n') ++n; return n; }
int header(const unsigned char* bytes, unsigned size) { return size < 4 ? 0 : bytes[3]; }
void clear(unsigned char* bytes, unsigned size) { while (size > 0) bytes[--size] = 0; }
)");
    space.write("user.c",
                R"(void put_word(unsigned char*, unsigned), clear(unsigned char*, unsigned);
int item(const unsigned char*, unsigned), line_width(const char*), header(const unsigned char*, unsigned);
int use(unsigned n) {
    unsigned char half[2], whole[4];
    put_word(whole, n);
    put_word(half, n);
    clear(whole, 5);
    return item(half, n % 2) + line_width("ab\n") + header(half, n % 3);
}
)");
    space.write("compile_commands.json",
                R"([{"directory": ".", "file": "driver.c", "command": "gcc -c driver.c"},
                    {"directory": ".", "file": "user.c", "command": "gcc -c user.c"}])");
    using Notes = std::map<std::string, std::string>;
    EXPECT_EQ(findings(),
              (Notes{{"clear", "past the 4-byte buffer whole that use passes at user.c:7"},
                     {"put_word", "past the 2-byte buffer half that use passes at user.c:6"}}));
    EXPECT_EQ(space.jackdaw({"check", "--fail-on-findings"}).status, 1);
    EXPECT_THAT(make("findings").errors, testing::HasSubstr("stack-buffer-overflow"));

    edit("user.c", "    put_word(half, n);\n", "");
    EXPECT_EQ(findings(),
              (Notes{{"clear", "past the 4-byte buffer whole that use passes at user.c:6"}}));
    edit("user.c", "clear(whole, 5)", "clear(half, 3)");
    EXPECT_EQ(findings(),
              (Notes{{"clear", "past the 2-byte buffer half that use passes at user.c:6"}}));
}

TEST(CallersInMacros, ABufferThatMacrosPieceTogetherIsRead) {
    const Workspace workspace;
    workspace.write("send.c", "int send_two(const char *bytes) { return bytes[0] + bytes[1]; }\n");
    workspace.write("main.c",
                    "#define OPEN frames[0\n#define CLOSE ]\nint send_two(const char *bytes);\n"
                    "char frames[2][1];\nint run(void) { return send_two(OPEN + 1 CLOSE); }\n"
                    "#define HEAD \"\"\n#define TAIL \"\"\n#define SEND(a) send_two(a TAIL)\n"
                    "int greet(void) { return SEND(HEAD); }\n");
    const CommandResult result =
        workspace.jackdaw({"gen", "send.c", "main.c", "--goals", "branch"});
    EXPECT_EQ(result.status, 0) << result.errors;
    EXPECT_THAT(result.output, testing::HasSubstr("past the 1-byte buffer"));
}

} // namespace
} // namespace jackdaw
