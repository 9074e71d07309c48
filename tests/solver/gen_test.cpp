#include <sstream>

#include "solver_fixture.hpp"

namespace jackdaw {
namespace {

using testing::HasSubstr;

TEST_F(Solver, ProvesTwoBranchesInfeasibleAndCoversTheRest) {
    space.copy("tests/cases/special/infeasible.c");
    generate("infeasible.c", "branch");
    EXPECT_EQ(unit["goals"]["branch"]["covered"], 6);
    EXPECT_EQ(unit["goals"]["branch"]["infeasible"], 2);
    EXPECT_THAT(verdictOn(7, "scaled > 510 is true"), HasSubstr("no values"));
    EXPECT_THAT(verdictOn(10, "raw < 20 is true"), HasSubstr("contradicts"));
}

TEST_F(Solver, SixConditionsTakeSevenTests) {
    space.copy("tests/cases/special/route_lock.c");
    generate("route_lock.c", "mcdc");
    EXPECT_EQ(unit["goals"]["mcdc"]["covered"], 6);
    EXPECT_EQ(unit["tests"], 7);
}

TEST_F(Solver, SolvesForEachKindOfInputAndClaimsNoMoreThanItCanProve) {
    space.copy("tests/cases/special/hard_goals.c");
    generate("hard_goals.c", "branch");
    std::istringstream source(space.read("hard_goals.c"));
    unsigned number = 0;
    unsigned checked = 0;
    for (std::string line; std::getline(source, line);) {
        ++number;
        const std::size_t comment = line.find("// ");
        if (comment != std::string::npos) {
            const std::size_t start = line.find("if (") + 4;
            const std::string text = line.substr(start, line.rfind(')', comment) - start);
            EXPECT_THAT(verdictOn(number, text + " is true"),
                        testing::ContainsRegex("^" + line.substr(comment + 3)))
                << line;
            ++checked;
        }
    }
    EXPECT_GT(checked, 15);
}

TEST_F(Solver, AProofFromAnAssumeSaysSoAndHeedsCallers) {
    space.write("gear.c", "int top(int gear, int load) {\n"
                          "    if (gear > 6) return 1;\n"
                          "    if (load < gear) return 2;\n"
                          "    return 0; }\n"
                          "int inner(int gear) {\n"
                          "    if (gear > 6) return 1;\n"
                          "    return 0; }\n"
                          "int outer(int gear) { return inner(gear); }\n");
    space.write("jackdaw.toml", "[function.top]\nassume = 'gear <= 6 && load >= gear'\n"
                                "[function.inner]\nassume = 'gear <= 6'\n");
    generate("gear.c", "branch");
    for (const std::string& verdict :
         {verdictOn(2, "gear > 6 is true"), verdictOn(3, "load < gear is true")}) {
        EXPECT_THAT(verdict, testing::ContainsRegex("^infeasible: .*jackdaw.toml assumes of top"));
    }
    EXPECT_EQ(verdictOn(6, "gear > 6 is true"), "covered");
}

} // namespace
} // namespace jackdaw
