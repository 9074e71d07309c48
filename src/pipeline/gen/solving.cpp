#include "pipeline/gen/solving.hpp"

#include <algorithm>

#include "engine/search_build.hpp"
#include "runtime/embedded.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace jackdaw::gen {
namespace {

/// Z3 does a few million of these in a second.
constexpr std::uint64_t untimedWork = 20'000'000;
constexpr std::uint64_t timedWork = 60'000'000;

CommandResult compileForSolver(const Unit& unit, const fs::path& bitcode, double seconds) {
    const fs::path source = fs::path(bitcode).replace_extension(".c");
    writeFile(source, std::string(embedded::probeLayout()) + std::string(embedded::probes()) +
                          std::string(solver::prelude()) + unit.probedText);
    Command command{.words = {clangProgram, "-c", "-emit-llvm", source, "-o", bitcode, "-O0",
                              "-Wno-everything", "-fno-builtin", "-ffp-contract=off",
                              "-fbracket-depth=4096", "-Ulinux", "-Uunix", "-Ui386"},
                    .limitSeconds = seconds};
    std::ranges::copy_if(unit.suite.source.build.flags, std::back_inserter(command.words),
                         engine::mattersAfterPreprocessing);
    return run(command);
}

} // namespace

solver::Solution solveOpenGoals(const Unit& unit, std::span<const Goal> goals,
                                const std::vector<bool>& shown, engine::Budget budget) {
    const auto secondsLeft = [&] {
        return budget.isTimed() ? std::max(budget.deadline - engine::now(), 0.001) : 0;
    };
    const bool hasWork = std::ranges::any_of(goals, [&](const Goal& goal) {
        return solver::isAboutEdges(goal) && !goal.ways.empty() && !goal.isMet(shown);
    });
    if (!hasWork) {
        return {};
    }
    const TemporaryDirectory folder;
    const fs::path bitcode = folder.path() / "unit.bc";
    if (const CommandResult result = compileForSolver(unit, bitcode, secondsLeft());
        result.timedOut || result.status != 0) {
        constexpr std::size_t longest = 300;
        return {.shortfall = result.timedOut ? "had no time, so a longer --time may settle more"
                                             : "could not compile this file: " +
                                                   result.errors.substr(0, longest)};
    }
    return solver::solve(unit.program, bitcode, goals, shown,
                         {budget.isTimed() ? timedWork : untimedWork, secondsLeft()});
}

solver::Solution solveOpenGoals(const Unit& unit, std::span<const Goal> goals,
                                engine::Campaign& campaign, engine::Budget budget) {
    solver::Solution solution = solveOpenGoals(unit, goals, campaign.shown(), budget);
    for (Input& input : std::exchange(solution.inputs, {})) {
        campaign.add({std::move(input)});
    }
    return solution;
}

} // namespace jackdaw::gen
