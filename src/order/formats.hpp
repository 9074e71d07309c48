#pragma once

#include <string>

#include "order/plan.hpp"

namespace jackdaw::order {

[[nodiscard]] std::string planText(const Plan& plan);
[[nodiscard]] std::string planJson(const Plan& plan);
[[nodiscard]] std::string planCsv(const Plan& plan);

/// Every planned function and call, a layer to a row.
[[nodiscard]] std::string planDot(const Plan& plan);

/// As `planDot` for a small plan. A large one is folded to a bounded number of boxes and arrows.
[[nodiscard]] std::string foldedDot(const Plan& plan);

/// The paper's adequacy curve, as SVG. Throws InputError for a plan too large to plot.
[[nodiscard]] std::string adequacySvg(const Plan& plan);

} // namespace jackdaw::order
