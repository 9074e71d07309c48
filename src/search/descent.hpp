#pragma once

#include <functional>

#include "search/draft.hpp"
#include "search/evaluator.hpp"
#include "support/random.hpp"

namespace jackdaw::search {

/// Lowers the focus's distance by moving one slot: secant steps on the difference of the
/// operands, then alternating-variable moves on the ordered bit patterns. `evaluate` runs the
/// draft. Improvements are kept, and `best` follows them.
void descend(const Types& types, Probe probe, Draft& draft, const Cell& slot, Sighting& best,
             Random& random, const std::function<Sighting()>& evaluate);

} // namespace jackdaw::search
