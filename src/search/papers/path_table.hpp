#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "search/evaluator.hpp"

namespace jackdaw::search {

/// The branches of one function that a run came to, in order.
using Route = std::vector<Comparison>;

/// At most its first 256 steps.
[[nodiscard]] Route routeOf(const Program& program, std::uint32_t function, const Trace& trace);

/// From 1 at a branch distance of zero, towards 0.
[[nodiscard]] inline double closenessAt(std::uint64_t distance) {
    return distance == unreached ? 0 : 1 / (1 + std::log2(1 + static_cast<double>(distance)));
}

/// LSGA's table of covered paths. The uncovered paths are their neighbours: each follows a covered
/// path for some steps, and then takes an outcome that no run has taken there.
class PathTable {
public:
    explicit PathTable(const Program& program) : program_(program) {}

    void store(const Route& route);

    /// Strikes off the uncovered paths that a run has followed.
    void cover(const Route& route);

    /// The paths that are, or once were, uncovered have the numbers below this.
    [[nodiscard]] std::size_t size() const { return neighbours_.size(); }
    [[nodiscard]] bool isCovered(std::size_t path) const { return neighbours_[path].isCovered; }

    /// The share of an uncovered path that a route follows. The branch distance where they part
    /// counts for less than a step. With `none`, the largest share of any.
    [[nodiscard]] double similarity(const Route& route, std::uint32_t path) const;

private:
    struct Neighbour {
        std::uint32_t stored;
        std::uint32_t depth;
        std::uint32_t outcome;
        bool isCovered = false;
    };

    [[nodiscard]] std::uint32_t outcomeOf(const Comparison& step) const {
        return program_.conditions[step.condition].outcomeOf(step.edge);
    }

    const Program& program_;
    std::vector<Route> stored_;
    std::vector<Neighbour> neighbours_;
};

} // namespace jackdaw::search
