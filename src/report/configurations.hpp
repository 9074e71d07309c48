#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/unit_report.hpp"

namespace jackdaw::report {

/// The files that several of the units test, each under its own flags.
[[nodiscard]] std::vector<std::string> filesWithConfigurations(std::span<const UnitReport> units);

/// The flags of `unit` that some other configuration of its file lacks.
[[nodiscard]] std::vector<std::string> distinctFlagsOf(const UnitReport& unit,
                                                       std::span<const UnitReport> units);

/// Such as " (pid_boot: -DBOOT)", to follow the file's name. Empty for its only configuration.
[[nodiscard]] std::string configurationOf(const UnitReport& unit,
                                          std::span<const UnitReport> units);

} // namespace jackdaw::report
