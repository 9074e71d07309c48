#pragma once

#include "model/unit_report.hpp"
#include "pipeline/gen/unit.hpp"

namespace jackdaw::gen {

[[nodiscard]] TargetReport targetReportOf(const Unit& unit, bool usesRegisters);

} // namespace jackdaw::gen
