#pragma once

#include <cstdint>
#include <vector>

namespace jackdaw::suite {

/// Choose few columns so that each required row, and all rows of one way of each choice, has one.
struct CoverProblem {
    using Indexes = std::vector<std::uint32_t>;

    std::vector<Indexes> rows; ///< The columns of each, sorted.
    std::vector<bool> isRequired;
    std::vector<std::vector<Indexes>> choices;
    std::vector<std::uint32_t> costs; ///< For each column; it only breaks ties.
};

struct CoverSolution {
    std::vector<std::uint32_t> columns;
    std::size_t lowerBound = 0;
};

/// Reduces the problem, then hands its core to CBC for at most `nodes` nodes.
[[nodiscard]] CoverSolution solve(CoverProblem problem, int nodes);

} // namespace jackdaw::suite
