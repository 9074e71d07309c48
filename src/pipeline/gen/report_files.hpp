#pragma once

#include <map>
#include <span>
#include <string>

#include "model/unit_report.hpp"
#include "pipeline/gen/options.hpp"

namespace jackdaw::gen {

/// report.json, report.html and the formats for CI, by their names within OUT.
[[nodiscard]] std::map<std::string, std::string> reportFiles(std::span<const UnitReport> units,
                                                             const Options& options);

} // namespace jackdaw::gen
