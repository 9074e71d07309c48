#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "mining/patterns/patterns.hpp"

namespace jackdaw::mining {

/// The steps that are simultaneous with the one at `at`.
[[nodiscard]] std::span<const Step> momentAt(std::span<const Step> steps, std::size_t at);

[[nodiscard]] bool momentIncludes(std::span<const Step> whole, std::span<const Step> part);

[[nodiscard]] bool isSubsequence(std::span<const Step> part, std::span<const Step> whole);

/// A lower bound on the distinct patterns that `steps` contain, from the first item of each moment.
[[nodiscard]] double subsequencesOf(std::span<const Step> steps);

/// Those of `rivals`, which are paths in `patterns`, that no other with their support contains.
[[nodiscard]] std::vector<Patterns::Family> closedAmong(std::span<const Patterns::Family> rivals,
                                                        const Patterns& patterns);

} // namespace jackdaw::mining
