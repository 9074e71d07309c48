#pragma once

#include "emit/suite_files.hpp"

namespace jackdaw::emit {

[[nodiscard]] bool runsOnTarget(const SuiteUnit& unit);

/// The rules that are the same in every Makefile. They follow those of the units.
[[nodiscard]] std::string_view commonTargetRules();

/// The rules that build one unit's tests for its target.
[[nodiscard]] std::string targetRulesOf(const std::filesystem::path& out, const SuiteUnit& unit);

} // namespace jackdaw::emit
