#pragma once

#include <vector>

#include "usage/read/draft.hpp"

namespace jackdaw::usage {

/// For each arc, the states that must have come just before its own, oldest first.
using History = std::vector<std::vector<StateId>>;

/// The first-order chain in which, of a state's arcs, those with the longest matching history
/// apply. It has a state for each history that matters, such as "Idle > Busy".
[[nodiscard]] Draft expandHistories(const Draft& draft, const History& history);

} // namespace jackdaw::usage
