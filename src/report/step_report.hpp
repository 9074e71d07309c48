#pragma once

#include <string>
#include <vector>

#include "model/unit_report.hpp"

namespace jackdaw::report {

/// What the tests of one step of integration cover.
struct StepCoverage {
    std::string function;
    std::size_t tests = 0;
    std::size_t calls = 0;
    std::size_t covered = 0;
    std::size_t bypassing = 0;  ///< Covered only with a stub for an integrated function.
    std::size_t unasserted = 0; ///< Covered, but the callee cannot be watched.
};

struct PlanCoverage {
    std::vector<StepCoverage> steps;
    StepCoverage total;
    GoalCount sites; ///< A site is covered when the call of any of its targets is.
};

[[nodiscard]] PlanCoverage coverageByStep(const UnitReport& unit);

/// The same as a table for the terminal.
[[nodiscard]] std::string stepTable(const UnitReport& unit);

} // namespace jackdaw::report
