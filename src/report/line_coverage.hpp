#pragma once

#include <map>
#include <vector>

#include "model/unit_report.hpp"

namespace jackdaw::report {

struct GoalHits {
    const Goal* goal = nullptr;
    std::size_t tests = 0; ///< Zero unless the goal is covered.
};

struct LineHits {
    std::size_t tests = 0; ///< That come to its busiest goal.
    std::vector<GoalHits> branches;
    std::vector<GoalHits> conditions; ///< The MC/DC goals of the decisions that start here.
};

/// A unit's goals in the shape of line-based formats. Its lines are those that Jackdaw watches:
/// where a function, a statement, a condition or a case begins.
struct LineCoverage {
    std::vector<GoalHits> functions;
    std::map<std::uint32_t, LineHits> lines;
};

[[nodiscard]] LineCoverage lineCoverageOf(const UnitReport& unit);

[[nodiscard]] std::size_t countHit(const std::vector<GoalHits>& goals);

} // namespace jackdaw::report
