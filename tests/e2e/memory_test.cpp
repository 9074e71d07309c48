#include "e2e/suite.hpp"

namespace jackdaw {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Memory, AScanGetsTheValueThatEndsIt) {
    const Json unit = Suite().generateFrom(R"(const short *samples(void);
int commas(void)
{
    int count = 0;
    for (const short *next = samples(); *next != 0x7A31; next++)
        if (*next == ',')
            count++;
    return count;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
}

TEST(Memory, BytesThatAreTakenForWordsAreAligned) {
    Suite suite;
    suite.generateFrom(R"(#include <stdint.h>
int is_on_a_line(const uint8_t *bytes) { return ((uintptr_t)bytes & 31) ? 0 : bytes[0] + 1; }
int is_hello(const uint8_t *frame) { return *(const uint32_t *)frame == 7 ? 1 : 2; }
int is_empty(const uint8_t *plain) { return plain[0] == 0 ? 1 : 2; }
)");
    const std::string tests = suite.read("jackdaw-tests/test_unit.c");
    EXPECT_THAT(tests, HasSubstr("_Alignas(32) uint8_t bytes["));
    EXPECT_THAT(tests, HasSubstr("_Alignas(4) uint8_t frame["));
    EXPECT_THAT(tests, HasSubstr("    uint8_t plain["));
}

TEST(Memory, AllOfAUnionIsZeroWhereATestSetsOnlyAPart) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(#include <stdlib.h>
struct item { union { char tag; struct { long used, room; } list; } as; };
int is_full(const struct item *item) { return item->as.list.room == 0 ? 1 : 2; }
int drop(struct item *item) { int has = item->as.list.room ? 1 : 2; free(item); return has; }
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
    EXPECT_EQ(
        suite.makeTest({"CC=clang-19", "EXTRA_CFLAGS=-ftrivial-auto-var-init=pattern"}).status, 0);
}

TEST(Memory, NoTestTakesAnAddressForANumberThroughAUnion) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(union value { void *object; unsigned long number; };
static union value last;
static int cell;
int is_lucky(int is_object)
{
    if (is_object)
        last.object = &cell;
    return (last.number >> 12) % 65521 == 1;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 1);
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"), Not(HasSubstr("is_lucky(1)")));
}

TEST(Memory, AnOverrunOfAVariableOfARoundSizeIsAFinding) {
    const Json unit = Suite().generateFrom(R"(#include <string.h>
static char line[64], spare[64];
char table[128] = { 1 }, other[128] = { 1 };
void clear(unsigned char to) { memset(line, 0, to > 65 ? 0 : to); spare[0] = other[0]++; }
void fill(unsigned char to) { memset(table, 1, to > 129 ? 0 : to); }
)");
    EXPECT_EQ(unit["findings"].size(), 2);
}

TEST(Memory, CallsPastThoseThatATestRecordsAreCounted) {
    const Json unit = Suite().generateFrom(R"(void put(int value);
void flood(void) { for (int i = 0; i < 1200; i++) put(i); }
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 2);
}

TEST(Memory, AStubFillsTheStructBehindAVoidPointer) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(struct message { int id; const int *period; };
void receive(void *buffer);
int is_due(void)
{
    struct message message;
    receive(&message);
    return message.id == 3 && *message.period > 100;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"),
                HasSubstr("struct message buffer_out = { .id = 3"));
    const CommandResult again = suite.jackdaw({"check"});
    EXPECT_EQ(again.status, 0) << again.output;
    EXPECT_THAT(again.output, HasSubstr("4/4"));
}

TEST(Memory, AListThatIsHandedOnHoldsWhatIsTakenFromIt) {
    Suite suite;
    const Json unit = suite.generateFrom(R"(#include <stdarg.h>
static int first(char sort, va_list list)
{
    if (sort == 'd')
        return va_arg(list, int) == 12345 ? 1 : 2;
    return 0;
}
int pick(char sort, ...)
{
    va_list list;
    va_start(list, sort);
    int picked = first(sort, list);
    va_end(list);
    return picked;
}
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"), HasSubstr("pick('d', 12345)"));
    EXPECT_THAT(suite.read("jackdaw-tests/test_unit.c"), Not(HasSubstr("pick('d')")));
}

TEST(Memory, NoTestMeasuresFromANullPointer) {
    const Json unit = Suite().generateFrom(R"(int is_far(const char *start, const char *end)
{
    return end && !start && end - start > 100 ? 1 : 2;
}
int is_odd(const char *text) { return (text - (char *)0) & 1 ? 1 : 2; }
)");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 5);
}

TEST(Memory, AWildIndexOrAStubsInventionIsNoFinding) {
    const Json unit = Suite().generateFrom(R"(struct text { char *bytes; unsigned length; };
void take(struct text *text);
long long ticks(void);
int last(void) { struct text text; take(&text); return text.bytes[text.length]; }
long long since(void) { long long start = ticks(); return ticks() - start; }
void set(unsigned char *bits, long at) { bits[at] = 1; }
int behind(void *iterator) { return ((int *)iterator)[3]; }
)");
    EXPECT_EQ(unit["findings"], Json::array());
    EXPECT_THAT(unit["preconditions"].dump(), HasSubstr("signed-overflow"));
}

} // namespace
} // namespace jackdaw
