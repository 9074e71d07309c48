#pragma once

#include <span>
#include <string>

#include "model/unit_report.hpp"

namespace jackdaw::report {

/// For each unit that was tested, a table with a row for each function, then what stays open, the
/// findings and the notes. Then the totals of each file's configurations, and the code left out.
[[nodiscard]] std::string terminalReport(std::span<const UnitReport> units);

} // namespace jackdaw::report
