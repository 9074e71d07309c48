#pragma once

#include <span>
#include <string>

#include "model/unit_report.hpp"

namespace jackdaw::report {

/// The text of report.json.
[[nodiscard]] std::string jsonReport(std::span<const UnitReport> units);

} // namespace jackdaw::report
