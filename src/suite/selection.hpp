#pragma once

#include <span>
#include <vector>

#include "search/task.hpp"
#include "suite/cover.hpp"

namespace jackdaw::suite {

/// The smallest set of `pool` for `goals`. What an input through the public functions shows is
/// left to such inputs, and only then to private state, and last to stubs for the unit's own code.
[[nodiscard]] Cover select(const Program& program, std::span<const Goal> goals,
                           std::span<const search::Candidate> pool, const std::vector<bool>& given,
                           int nodes);

/// The chosen inputs, each listing only the needed features that are its own to keep.
[[nodiscard]] std::vector<search::Candidate>
withDuties(const Program& program, std::span<const search::Candidate> pool, const Cover& cover);

} // namespace jackdaw::suite
