#pragma once

#include <vector>

#include "usage/tests.hpp"
#include "usage/usage_model.hpp"

namespace jackdaw::usage {

/// The tests that take every arc at the least cost, where a step and a test each cost 1.
/// Throws InputError when they have over `mostSteps` steps.
[[nodiscard]] Tests cheapestCover(const Model& model, std::size_t mostSteps);

/// Appends tests for the drawn arcs that are not `taken`, each going on to the nearest such arc
/// while there is one. Gives up at `mostSteps` in all, and returns the number of arcs left.
std::size_t coverRemaining(const UsageModel& model, std::vector<bool> taken, Tests& tests,
                           std::size_t mostSteps);

} // namespace jackdaw::usage
