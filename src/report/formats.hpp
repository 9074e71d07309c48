#pragma once

#include <array>
#include <span>
#include <string>

#include "model/unit_report.hpp"
#include "report/files.hpp"
#include "report/merged_goals.hpp"
#include "report/repository.hpp"

namespace jackdaw::report {

/// What every format is written from.
struct Results {
    std::span<const UnitReport> units;
    const Run& run;
    Repository repository;
    std::vector<MergedGoal> goals;
};

/// As report.json and the page's scripts spell it.
[[nodiscard]] inline const char* statusName(GoalStatus status) {
    constexpr std::array names = {"open", "covered", "infeasible", "justified"};
    return names[static_cast<std::size_t>(status)];
}

[[nodiscard]] std::string jsonReport(const Results& results);
[[nodiscard]] std::string htmlReport(const Results& results);
[[nodiscard]] std::string junitReport(const Results& results);
[[nodiscard]] std::string coberturaReport(const Results& results);
[[nodiscard]] std::string lcovReport(const Results& results);
[[nodiscard]] std::string sarifReport(const Results& results);
[[nodiscard]] std::string codeQualityReport(const Results& results);

} // namespace jackdaw::report
