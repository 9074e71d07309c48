#pragma once

#include <set>
#include <span>
#include <string>

#include "model/unit_report.hpp"

namespace jackdaw::report {

/// CSV with a row for each requirement and test of it, and one for a requirement without a test.
/// The units `others` keep the rows that they have in the table `earlier`.
[[nodiscard]] std::string traceabilityTable(std::span<const UnitReport> units,
                                            std::string_view earlier,
                                            const std::set<std::string>& others);

} // namespace jackdaw::report
