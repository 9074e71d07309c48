#include <cstdlib>
#include <set>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "harness/workspace.hpp"
#include "random_program.hpp"

namespace jackdaw {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// For each line, the rows of its truth table and their results.
using Rows = std::map<unsigned, std::set<std::pair<std::string, bool>>>;

Rows rowsIn(const std::string& log) {
    Rows rows;
    std::istringstream lines(log);
    unsigned line = 0;
    bool result = false;
    for (std::string row; lines >> line >> row >> result;) {
        rows[line].emplace(row, result);
    }
    return rows;
}

bool hasOutcome(const Rows::mapped_type& rows, std::size_t index, char outcome) {
    return std::ranges::any_of(rows, [&](const auto& row) { return row.first[index] == outcome; });
}

bool hasPair(const Rows::mapped_type& rows, std::size_t index) {
    for (const auto& [first, firstResult] : rows) {
        for (const auto& [second, secondResult] : rows) {
            std::vector<std::size_t> differing;
            for (std::size_t i = 0; i < first.size(); ++i) {
                if (first[i] != second[i] && first[i] != '-' && second[i] != '-') {
                    differing.push_back(i);
                }
            }
            if (firstResult != secondResult && differing == std::vector{index}) {
                return true;
            }
        }
    }
    return false;
}

class Solver : public testing::Test {
protected:
    void generate(const std::string& file, const std::string& goals) {
        const CommandResult result = space.jackdaw({"gen", file, "--goals", goals, "-j", "1"});
        ASSERT_EQ(result.status, 0) << result.errors;
        unit = json::parse(space.read("jackdaw-tests/report.json"))["units"][0];
    }

    /// Such as "infeasible: why", or "covered".
    [[nodiscard]] std::string verdictOn(unsigned line, const std::string& text) const {
        for (const json& goal : unit["uncovered"]) {
            if (goal["line"] == line && goal["text"] == text) {
                return goal["status"].get<std::string>() + ": " + goal["note"].get<std::string>();
            }
        }
        return "covered";
    }

    Workspace space;
    json unit;
};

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

/// $JACKDAW_SEEDS asks for a longer run.
TEST_F(Solver, ClaimsAgreeWithExhaustiveExecution) {
    const char* seeds = std::getenv("JACKDAW_SEEDS");
    std::map<std::string, int> tally;
    for (int seed = 1; seed <= (seeds != nullptr ? std::atoi(seeds) : 1); ++seed) {
        const RandomProgram program(seed, 5);
        const auto rowsOf = [&](const std::string& command) {
            space.write("rows", "");
            const CommandResult result =
                space.run({"sh", "-c", "export ROWS=$PWD/rows; " + command});
            EXPECT_EQ(result.status, 0) << result.output << result.errors;
            return rowsIn(space.read("rows"));
        };
        fs::remove_all(space.path() / "jackdaw-tests");
        space.write("random.c", program.plain);
        generate("random.c", "branch,mcdc");
        space.write("all.c", program.exhaustive);
        Rows possible = rowsOf("gcc -w all.c -o all && ./all");
        space.write("random.c", program.logged);
        Rows tested = rowsOf("make -s -C jackdaw-tests test EXTRA_CFLAGS=-w");
        for (const auto& [line, conditions] : program.conditions) {
            const auto judge = [&](const std::string& goal, bool isPossible, bool isTested) {
                SCOPED_TRACE(fmt::format("seed {}, line {}: {}", seed, line, goal));
                const std::string verdict = verdictOn(line, goal);
                const std::string status = verdict.substr(0, verdict.find(':'));
                EXPECT_EQ(status == "covered", isTested) << verdict;
                EXPECT_FALSE(status == "infeasible" && isPossible) << program.plain;
                ++tally[status + (isPossible ? "" : " and impossible")];
            };
            for (std::size_t i = 0; i < conditions.size(); ++i) {
                for (const char outcome : {'T', 'F'}) {
                    judge(conditions[i] + (outcome == 'T' ? " is true" : " is false"),
                          hasOutcome(possible[line], i, outcome),
                          hasOutcome(tested[line], i, outcome));
                }
                if (conditions.size() > 1) {
                    judge(conditions[i] + " alone changes the decision", hasPair(possible[line], i),
                          hasPair(tested[line], i));
                }
            }
        }
    }
    for (const auto& [outcome, count] : tally) {
        fmt::print("{}: {}\n", outcome, count);
    }
    EXPECT_GT(tally["infeasible and impossible"], 4 * tally["open and impossible"]);
    EXPECT_GT(tally["covered"], 20 * tally["open"]);
}

} // namespace
} // namespace jackdaw
