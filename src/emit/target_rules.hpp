#pragma once

#include "emit/suite_files.hpp"

namespace jackdaw::emit {

[[nodiscard]] bool runsOnTarget(const SuiteUnit& unit);

/// The part of the Makefile behind `make test-target`.
[[nodiscard]] std::string targetRulesOf(const std::filesystem::path& out,
                                        std::span<const SuiteUnit> units);

} // namespace jackdaw::emit
