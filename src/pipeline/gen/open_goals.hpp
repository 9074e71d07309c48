#pragma once

#include "pipeline/gen/generation.hpp"

namespace jackdaw::gen {

/// Why no test meets a goal. `shown` holds the features that the tests have.
[[nodiscard]] std::string whyOpen(const Unit& unit, const Generated& generated, const Goal& goal,
                                  const std::vector<bool>& shown);

/// Why no test can meet a goal. Empty when there is no proof of that.
[[nodiscard]] std::string whyInfeasible(const Program& program, const solver::Solution& solution,
                                        const Goal& goal, const std::vector<bool>& shown);

} // namespace jackdaw::gen
