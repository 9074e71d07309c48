#include <cstdlib>
#include <set>
#include <sstream>

#include "random_program.hpp"
#include "solver_fixture.hpp"

namespace jackdaw {
namespace {

using Flavour = RandomProgram::Flavour;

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

/// The byte at a place of mutation.json.
std::size_t offsetIn(const std::string& text, const json& place) {
    std::size_t offset = 0;
    for (int line = 1; line < place["line"]; ++line) {
        offset = text.find('\n', offset) + 1;
    }
    return offset + place["column"].get<std::size_t>() - 1;
}

/// Holds each claim about random programs against all their inputs, under gcc and under clang.
/// $JACKDAW_SEEDS asks for a longer run, and $JACKDAW_FIRST_SEED for other programs.
class Exhaustive : public Solver {
protected:
    template <class Judge>
    void forEachProgram(int firstSeed, int functions, Flavour flavour, Judge judge) {
        const auto numberIn = [](const char* name, int otherwise) {
            const char* value = std::getenv(name);
            return value != nullptr ? std::atoi(value) : otherwise;
        };
        for (int i = 0; i < numberIn("JACKDAW_SEEDS", 1); ++i) {
            const int seed = numberIn("JACKDAW_FIRST_SEED", firstSeed) + i;
            SCOPED_TRACE(fmt::format("seed {}", seed));
            const RandomProgram program(seed, functions, flavour);
            fs::remove_all(space.path() / "jackdaw-tests");
            space.write("random.h", RandomProgram::header);
            space.write("random.c", program.plain);
            judge(program);
        }
        for (const auto& [outcome, count] : tally) {
            fmt::print("{}: {}\n", outcome, count);
        }
    }

    std::string outputOf(const std::string& command) {
        const CommandResult result = space.run({"sh", "-c", command});
        EXPECT_EQ(result.status, 0) << command << "\n" << result.output << result.errors;
        return result.output;
    }

    Rows rowsOf(const std::string& command) {
        space.write("rows", "");
        outputOf("export ROWS=$PWD/rows; " + command);
        return rowsIn(space.read("rows"));
    }

    void judgeGoals(const RandomProgram& program) {
        generate("random.c", "branch,mcdc");
        space.write("all.c", RandomProgram::surroundings + program.logged +
                                 mainCalling(program, "EACH_INPUT"));
        space.write("random.c", program.logged);
        std::vector<Rows> possible;
        std::vector<Rows> tested;
        for (const std::string compiler : compilers) {
            possible.push_back(rowsOf(compiler + " -w all.c -o all && ./all"));
            // The logged copy writes a file.
            tested.push_back(
                rowsOf(fmt::format("JACKDAW_UNCONFINED=1 make -s -C jackdaw-tests test "
                                   "EXTRA_CFLAGS=-w BUILD=by-{0} CC={0}",
                                   compiler)));
        }
        for (const auto& entry : program.conditions) {
            const unsigned line = entry.first;
            const auto judge = [&](const std::string& goal, auto isMetIn) {
                const auto meets = [&](Rows& rows) { return isMetIn(rows[line]); };
                const bool isPossible =
                    std::ranges::any_of(possible, meets) || std::ranges::any_of(tested, meets);
                const std::string verdict = verdictOn(line, goal);
                const std::string status = verdict.substr(0, verdict.find(':'));
                SCOPED_TRACE(fmt::format("line {}: {}: {}", line, goal, verdict));
                EXPECT_EQ(status == "covered", std::ranges::all_of(tested, meets));
                EXPECT_FALSE(status == "infeasible" && isPossible);
                ++tally[status + (isPossible ? "" : " and impossible")];
            };
            const std::vector<std::string>& conditions = entry.second;
            for (std::size_t i = 0; i < conditions.size(); ++i) {
                judge(conditions[i] + " is true",
                      [&](auto& rows) { return hasOutcome(rows, i, 'T'); });
                judge(conditions[i] + " is false",
                      [&](auto& rows) { return hasOutcome(rows, i, 'F'); });
                if (conditions.size() > 1) {
                    judge(conditions[i] + " alone changes the decision",
                          [&](auto& rows) { return hasPair(rows, i); });
                }
            }
        }
    }

    void judgeMutants(const RandomProgram& program) {
        generate("random.c", "branch,mutation");
        const std::vector<json> mutants = equivalentMutants(program);
        std::string text = RandomProgram::surroundings + program.plain + comparison;
        std::string calls;
        for (std::size_t i = 0; i < mutants.size(); ++i) {
            const std::size_t first = offsetIn(program.plain, mutants[i]["location"]["start"]);
            const std::size_t last = offsetIn(program.plain, mutants[i]["location"]["end"]);
            const auto function = std::ranges::find_if(
                program.functions, [&](const auto& bytes) { return first < bytes.second; });
            const auto [begin, end] = *function;
            const std::string name = fmt::format("f{}", function - program.functions.begin());
            text += fmt::format("#define {0} mutant{1}\n{2}{3}{4}#undef {0}\n", name, i,
                                program.plain.substr(begin, first - begin),
                                mutants[i]["replacement"].get<std::string>(),
                                program.plain.substr(last, end - last));
            calls += fmt::format("compare({0}, mutant{1}, {1});\n", name, i);
        }
        space.write("mutants.c", text + "int main(void) {\n" + calls + "}\n");
        for (const std::string compiler : compilers) {
            std::istringstream differing(outputOf(compiler + " -w mutants.c -o all && ./all"));
            for (std::size_t index = 0; differing >> index;) {
                ADD_FAILURE() << "not equivalent under " << compiler << ": " << mutants[index];
            }
        }
    }

    std::map<std::string, int> tally;

private:
    static constexpr std::array compilers = {"gcc", "clang-19"};
    static constexpr const char* comparison = R"(#include <stdio.h>
typedef unsigned function(unsigned char, signed char);
static void compare(function *original, function *mutant, int number) {
    EACH_INPUT {
        unsigned result = original(a, b);
        int left = count;
        if (mutant(a, b) != result || count != left) { printf("%d\n", number); return; }
    }
}
)";

    static std::string mainCalling(const RandomProgram& program, const std::string& loop) {
        std::string calls;
        for (std::size_t i = 0; i < program.functions.size(); ++i) {
            calls += fmt::format("f{}(a, b); ", i);
        }
        return fmt::format("int main(void) {{ {} {{ {}}} }}\n", loop, calls);
    }

    /// Those that the last `gen` calls so, and those that `mutate` does after a suite without
    /// checks.
    std::vector<json> equivalentMutants(const RandomProgram& program) {
        space.write(
            "suite.c",
            RandomProgram::surroundings + std::string("#include \"random.c\"\n") +
                mainCalling(program, "for (int a = 0, b = -99; a < 256; a += 51, b += 40)"));
        const CommandResult result =
            space.jackdaw({"mutate", "random.c", "--build", "$CC -w suite.c -o suite", "--run",
                           "./suite", "-o", "mutated", "-j", "1"});
        EXPECT_EQ(result.status, 0) << result.errors;
        std::set<std::string> proven;
        for (const json& goal : unit["uncovered"]) {
            if (goal["kind"] == "mutation" && goal["status"] == "infeasible" &&
                goal["file"] == "random.c") {
                proven.insert(goal["id"]);
            }
        }
        std::vector<json> mutants;
        const json report = json::parse(space.read("mutated/mutation.json"));
        for (const json& mutant : report["files"]["random.c"]["mutants"]) {
            const bool isByGen = proven.erase(mutant["id"]) != 0;
            const bool isByMutate = mutant.value("statusReason", "").starts_with("equivalent");
            tally["equivalent by gen"] += isByGen ? 1 : 0;
            tally["equivalent by mutate"] += isByMutate ? 1 : 0;
            if (isByGen || isByMutate) {
                mutants.push_back(mutant);
            }
        }
        EXPECT_THAT(proven, testing::IsEmpty());
        return mutants;
    }
};

TEST_F(Exhaustive, GoalsInArithmetic) {
    forEachProgram(1, 5, Flavour::Arithmetic, [&](const RandomProgram& any) { judgeGoals(any); });
    EXPECT_GT(tally["infeasible and impossible"], 4 * tally["open and impossible"]);
    EXPECT_GT(tally["covered"], 20 * tally["open"]);
}

TEST_F(Exhaustive, GoalsWhereCompilersDiffer) {
    forEachProgram(1, 8, Flavour::OpenChoices, [&](const RandomProgram& any) { judgeGoals(any); });
    EXPECT_GT(tally["infeasible and impossible"], 0);
    EXPECT_GT(tally["covered"], 0);
}

TEST_F(Exhaustive, EquivalentMutants) {
    forEachProgram(2, 3, Flavour::OpenChoices,
                   [&](const RandomProgram& any) { judgeMutants(any); });
    EXPECT_GT(tally["equivalent by gen"], 0);
    EXPECT_GT(tally["equivalent by mutate"], 0);
}

} // namespace
} // namespace jackdaw
