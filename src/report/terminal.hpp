#pragma once

#include <string>

#include "model/unit_report.hpp"

namespace jackdaw::report {

/// A table with a row for each function, then what stays open, the findings and the notes.
[[nodiscard]] std::string terminalReport(const UnitReport& unit);

} // namespace jackdaw::report
