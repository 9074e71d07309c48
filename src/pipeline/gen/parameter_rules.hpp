#pragma once

#include "model/program.hpp"
#include "project/settings.hpp"

namespace jackdaw::gen {

/// Gives a function the ranges, non-null parameters and lengths that `wanted` states. Throws
/// InputError for an unknown parameter, one of the wrong type, and an empty range.
void applyParameterRules(Program& program, std::uint32_t function, const FunctionSettings& wanted,
                         const Settings& settings);

} // namespace jackdaw::gen
