#include <gmock/gmock.h>

#include "harness/workspace.hpp"

namespace jackdaw {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Firmware : public testing::Test {
protected:
    std::string generate(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"gen", "--goals", "branch", "-j", "1"});
        const CommandResult result = space.jackdaw(arguments);
        EXPECT_EQ(result.status, 0) << result.errors;
        return result.output;
    }

    CommandResult make(const std::string& target) const {
        return space.run({"make", "-s", "-C", "jackdaw-tests", target});
    }

    void expectPasses(const std::string& target) const {
        const CommandResult result = make(target);
        EXPECT_THAT(result.output, ContainsRegex("[1-9][0-9]* passed, 0 failed\n$"))
            << result.errors;
    }

    void edit(const std::string& file, const std::string& from, const std::string& to) const {
        std::string text = space.read(file);
        space.write(file, text.replace(text.find(from), from.size(), to));
    }

    Workspace space;
};

TEST_F(Firmware, TheExamplePassesHereAndUnderQemu) {
    space.copy("examples/firmware");
    const std::string report = generate({"-p", "."});
    EXPECT_THAT(report, ContainsRegex("Total +[0-9]+ +16/16"));
    EXPECT_THAT(report, ContainsRegex("Total +[0-9]+ +19/19"));
    EXPECT_THAT(space.read("jackdaw-tests/test_uart.c"), HasSubstr("CHECK_WROTE(UART0->BRR, "));
    expectPasses("test");
    expectPasses("test-target");

    edit("Core/Inc/board.h", "(1U << 13)", "(1U << 12)");
    EXPECT_THAT(make("test").output, HasSubstr("the value written to UART0->CR1"));
}

// The assertions hold only under the target's ABI, and QEMU runs the tests under that ABI itself.
TEST_F(Firmware, AnIarProjectMeansWhatItDoesOnItsTarget) {
    space.write("Src/Chip.c", R"(#include <ctype.h>
#include <errno.h>
#include <intrinsics.h>
#include <stdint.h>
enum small { ONE };
struct wide { char c; long long n; };
typedef __packed struct { char c; int n; } tight;
_Static_assert(sizeof(enum small) == 1 && sizeof(struct wide) == 16 && sizeof(tight) == 5, "");
_Static_assert(sizeof(long) == 4 && sizeof(long double) == 8 && (char)-1 > 0 && BOARD == 2, "");
__no_init uint32_t boots @ 0x20001000;
#define ROM_ERASE ((int (*)(uint32_t))0x1FFF1FF1)
#if defined __arm__ && !defined __i386__
__weak __attribute__((interrupt("IRQ"))) void on_tick(void) { if (++boots == 3) __asm("wfi"); }
int mirrored(uint32_t x) {
    uint32_t bits, mask;
    __asm("rbit %0, %1"
          : "=r"(bits) : "r"(x));
    __asm volatile("mrs %0, primask" : "=r"(mask));
    return bits == 0x80000000 && mask == 1 ? 7 : 0;
}
int erase(char c) {
    if (!isxdigit(c)) { errno = EINVAL; return -1; }
    return ROM_ERASE(c) == 5 ? 1 : 0;
}
#endif
)");
    space.write("EWARM/chip.ewp", R"(<project><configuration><name>Debug</name>
<toolchain><name>ARM</name></toolchain><settings><name>ICCARM</name><data>
<option><name>CCDefines</name><state>BOARD=2</state></option></data></settings></configuration>
<group><name>App</name><file><name>$PROJ_DIR$\..\src\chip.c</name></file>
<file><name>$PROJ_DIR$\old.c</name><excluded><configuration>Debug</configuration></excluded></file>
</group></project>)");
    EXPECT_THAT(generate({"-p", "EWARM/chip.ewp"}), ContainsRegex("Total +[0-9]+ +10/10"));
    const std::string tests = space.read("jackdaw-tests/test_Chip.c");
    for (const char* part : {"mirrored(1)", "STUB_RETURNS(asm_mrs_primask, 1)",
                             "CHECK_CALLED(asm_wfi)", "STUB_RETURNS(function_at_0x1FFF1FF1, 5)"}) {
        EXPECT_THAT(tests, HasSubstr(part));
    }
    expectPasses("test");
    expectPasses("test-target");

    edit("Src/Chip.c", "? 7", "? 8");
    EXPECT_THAT(make("test").output, HasSubstr("result is 8, expected 7"));
}

TEST_F(Firmware, NamesPeripheralsAndEndsSeveralWaits) {
    space.write("port.c", R"(typedef struct { volatile unsigned IN, OUT; } Port;
#define PORTA ((Port*)0x40020000)
#define PORTB ((Port*)0x40020400)
static unsigned status(void) {
    unsigned bits = 0;
    for (int i = 0; i < 8; ++i) { PORTA->OUT = 1; bits <<= 1; if (PORTA->IN & 2) bits |= 1; }
    return bits;
}
void start(void) {
    Port* port = PORTB;
    port->OUT = 1;
    while (status() & 4) {}
    while (!(status() & 4)) {}
}
)");
    EXPECT_THAT(generate({"port.c", "--framework", "unity", "--", "--target=riscv32-unknown-elf"}),
                ContainsRegex("Total +[0-9]+ +8/8"));
    EXPECT_THAT(space.read("jackdaw-tests/test_port.c"), HasSubstr("CHECK_WROTE(PORTB->OUT, 1)"));
    EXPECT_THAT(space.read("jackdaw-tests/unity/test_port.c"), HasSubstr("\nvoid test_start_"));
    expectPasses("test");
}

} // namespace
} // namespace jackdaw
