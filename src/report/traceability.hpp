#pragma once

#include <span>
#include <string>

#include "model/unit_report.hpp"

namespace jackdaw::report {

/// CSV with a row for each requirement and test of it, and one for a requirement without a test.
[[nodiscard]] std::string traceabilityTable(std::span<const UnitReport> units);

} // namespace jackdaw::report
