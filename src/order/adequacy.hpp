#pragma once

#include <vector>

#include "order/plan.hpp"

namespace jackdaw::order {

/// For each function, the steps that it takes part in: its own, and each later one whose function
/// it calls, or is called by, through real functions.
[[nodiscard]] std::vector<unsigned> participation(const Plan& plan);

} // namespace jackdaw::order
