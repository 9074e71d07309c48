#include "e2e/suite.hpp"

namespace jackdaw {
namespace {

using testing::ElementsAre;

std::vector<std::string> listed(const Json& findings) {
    std::vector<std::string> lines;
    for (const Json& finding : findings) {
        lines.push_back(finding["function"].get<std::string>() + " " +
                        finding["kind"].get<std::string>() + " " + finding["line"].dump());
    }
    return lines;
}

} // namespace

TEST(Findings, EachDefectIsFoundOnceAndKeptOutOfTheSuite) {
    Suite suite;
    suite.copy("tests/cases/special/defects.c");
    EXPECT_THAT(listed(suite.generate({"defects.c", "--goals", "branch"})["findings"]),
                ElementsAre("mean_speed division-by-zero 10", "speed_limit out-of-bounds 17",
                            "brake_level unset-value 25", "midpoint signed-overflow 32"));
    EXPECT_EQ(
        suite.makeTest({"EXTRA_CFLAGS=-fsanitize=address,undefined -fno-sanitize-recover=all"})
            .status,
        0);
    EXPECT_THAT(suite.run({"make", "-s", "-C", "jackdaw-tests", "findings"}).output,
                testing::HasSubstr("FAIL mean_speed_division_by_zero"));
}

TEST(Findings, AreSoughtInCodeWithoutBranchesToo) {
    EXPECT_THAT(
        listed(Suite().generateFrom("int area(int w, int h) { return w * h; }\n")["findings"]),
        ElementsAre("area signed-overflow 1"));
}

TEST(Findings, TheSearchOutlivesHangsAndStackOverflow) {
    const Json unit = Suite().generateFrom(R"(int spin(unsigned char n) {
    while (n == 7) {}
    return n;
}
int dive(unsigned char n) {
    char frame[4000] = { 0 };
    return n == 9 ? dive(n) + frame[n] : 0;
}
)");
    EXPECT_THAT(listed(unit["findings"]),
                ElementsAre("spin hang 2", testing::StartsWith("dive stack-overflow")));
}

TEST(Findings, AReadPastTheGivenLengthIsADefectAndANullPointerIsNot) {
    const Json unit =
        Suite().generateFrom(R"(unsigned sum(const unsigned char *bytes, unsigned char length) {
    unsigned total = 0;
    for (unsigned i = 0; i <= length; i++)
        total += bytes[i];
    return total;
}
struct box { int *item; };
int peek(const struct box *box) { return *box->item; }
)");
    EXPECT_THAT(listed(unit["findings"]), ElementsAre("sum out-of-bounds 4"));
    EXPECT_THAT(listed(unit["preconditions"]), testing::Contains("peek null-pointer 8"));
}

TEST(Findings, SoundCodeHasNone) {
    const Json unit = Suite().generateFrom(R"(#include <stdio.h>
static _Thread_local unsigned calls;
int first_is_odd(const char *text) {
    char word[8];
    calls++;
    if (sscanf(text, "%7s", word) == 1 && word[1] == (char)0xAA)
        return 1;
    return 0;
}
)");
    EXPECT_THAT(listed(unit["findings"]), ElementsAre());
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 4);
}

TEST(Findings, ASystemCallInBytesIsNeitherMadeNorAFinding) {
    Suite suite;
    const std::string made = suite.path() / "made";
    const Json unit = suite.generateFrom(R"c(long make_folder(int go) {
    long result = 83; /* mkdir */
    if (go == 5)
        __asm__ volatile(".byte 0x0F, 0x05" : "+a"(result) : "D"(")c" +
                                         made + R"c("), "S"(0777) : "rcx", "r11", "memory");
    return result;
}
)c");
    EXPECT_FALSE(fs::exists(made));
    EXPECT_THAT(listed(unit["findings"]), ElementsAre());
}

} // namespace jackdaw
