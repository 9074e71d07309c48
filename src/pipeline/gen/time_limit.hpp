#pragma once

#include <functional>

#include "pipeline/gen/distil.hpp"
#include "pipeline/gen/generation.hpp"

namespace jackdaw::gen {

/// Drops the tests that add least to the features `given`, until `hasTimeFor` the number that is
/// left, and says so in `result`. Returns whether it dropped any.
bool fitIntoTime(Distilled& fresh, const std::vector<bool>& given, Generated& result,
                 const std::function<bool(double tests)>& hasTimeFor);

} // namespace jackdaw::gen
