#pragma once

#include <cstdint>
#include <vector>

#include "model/input.hpp"

namespace jackdaw {

/// The most calls that any input may have. The search itself adds none beyond `maxCalls`.
inline constexpr std::uint32_t maxScenarioCalls = 128;

/// An argument of a scenario that the search chooses.
struct OpenArgument {
    std::uint32_t call = 0;
    Range range;            ///< Names the parameter.
    bool isBounded = false; ///< Otherwise the range has no ends.
};

/// Calls that are given, such as those of a log. Only their open arguments, and what stubs and
/// registers answer, may change.
struct Scenario {
    Input fixed; ///< Its calls are pinned, and it has no cell for an open argument.
    std::vector<OpenArgument> open;

    [[nodiscard]] bool empty() const { return fixed.calls.empty(); }
};

} // namespace jackdaw
