#pragma once

#include <map>
#include <vector>

#include "report/merged_goals.hpp"

namespace jackdaw::report {

struct GoalHits {
    const MergedGoal* merged = nullptr;
    std::size_t tests = 0; ///< Zero unless the goal is covered.

    [[nodiscard]] const Function& function() const {
        return merged->unit().program.functions[merged->goal().function];
    }
};

struct LineHits {
    std::size_t tests = 0; ///< That come to its busiest goal.
    std::vector<GoalHits> branches;
    std::vector<GoalHits> conditions; ///< The MC/DC goals of the decisions that start here.
};

/// A file's goals in the shape of line-based formats. Its lines are those that Jackdaw watches:
/// where a function, a statement, a condition or a case begins.
struct LineCoverage {
    std::vector<GoalHits> functions;
    std::map<std::uint32_t, LineHits> lines;
};

/// By the name of each file, with the tests of all units added up. Integration tests have no part.
[[nodiscard]] std::map<std::string, LineCoverage> lineCoverageOf(std::span<const MergedGoal> goals);

[[nodiscard]] std::size_t countHit(const std::vector<GoalHits>& goals);

} // namespace jackdaw::report
