#pragma once

#include "engine/budget.hpp"
#include "pipeline/review/review.hpp"

namespace jackdaw::gen {

/// Adds to each passing test of the user's in OUT the mutants that it is the first to kill, as far
/// as a timed budget allows.
void creditOwnKills(const Unit& unit, Review& review, const store::Folder& folder, unsigned jobs,
                    engine::Budget budget);

} // namespace jackdaw::gen
