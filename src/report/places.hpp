#pragma once

#include <string>

#include "model/unit_report.hpp"

namespace jackdaw::report {

/// One name for a file, as the user would give it, however an `#include` came to it.
[[nodiscard]] std::string nameOfFile(const std::string& path);

/// That name for the file that a goal's line is in.
[[nodiscard]] std::string fileOf(const UnitReport& unit, const Goal& goal);

} // namespace jackdaw::report
