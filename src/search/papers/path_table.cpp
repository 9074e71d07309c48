#include "search/papers/path_table.hpp"

#include <algorithm>

namespace jackdaw::search {
namespace {

std::size_t sharedSteps(const Route& left, const Route& right) {
    return std::ranges::mismatch(left, right, {}, &Comparison::edge, &Comparison::edge).in1 -
           left.begin();
}

} // namespace

Route routeOf(const Program& program, std::uint32_t function, const Trace& trace) {
    constexpr std::size_t longest = 256;
    Route route;
    route.reserve(std::min(longest, trace.comparisons.size()));
    for (const Comparison& step : std::span(trace.comparisons).subspan(trace.firstOfTarget)) {
        if (route.size() < longest && step.condition != none &&
            program.conditions[step.condition].function == function &&
            program.conditions[step.condition].isBranch) {
            route.push_back(step);
        }
    }
    return route;
}

void PathTable::store(const Route& route) {
    constexpr std::size_t mostNeighbours = 2000;
    std::size_t depth = 0;
    for (const Route& other : stored_) {
        depth = std::max(depth, sharedSteps(route, other) + 1);
    }
    for (; depth < route.size() && neighbours_.size() < mostNeighbours; ++depth) {
        const Comparison& step = route[depth];
        const Condition& condition = program_.conditions[step.condition];
        const std::uint32_t outcomes = condition.probe == Probe::Switch ? condition.edgeCount : 2;
        // A loop's later rounds have no independent paths that its first two lack.
        const bool isEarly = std::ranges::count(std::span(route).first(depth), step.condition,
                                                &Comparison::condition) < 2;
        for (std::uint32_t outcome = 0; isEarly && outcome < outcomes; ++outcome) {
            if (outcome != outcomeOf(step)) {
                neighbours_.push_back({static_cast<std::uint32_t>(stored_.size()),
                                       static_cast<std::uint32_t>(depth), outcome});
            }
        }
    }
    stored_.push_back(route);
}

void PathTable::cover(const Route& route) {
    for (auto& [stored, depth, outcome, isCovered] : neighbours_) {
        isCovered = isCovered || (depth < route.size() && outcomeOf(route[depth]) == outcome &&
                                  sharedSteps(route, stored_[stored]) == depth);
    }
}

double PathTable::similarity(const Route& route, std::uint32_t path) const {
    double best = 0;
    for (const auto& [stored, depth, outcome, isCovered] :
         path == none ? std::span(neighbours_) : std::span(neighbours_).subspan(path, 1)) {
        if (isCovered) {
            continue;
        }
        const Route& guide = stored_[stored];
        const std::size_t shared = std::min<std::size_t>(sharedSteps(route, guide), depth);
        double closeness = 0;
        if (shared < route.size() && route[shared].condition == guide[shared].condition) {
            const Comparison& step = route[shared];
            closeness = closenessAt(std::max<std::uint64_t>(
                1, distanceTo(program_.conditions[step.condition],
                              shared == depth ? outcome : outcomeOf(guide[shared]), step.left,
                              step.right)));
        }
        best = std::max(best, (static_cast<double>(shared) + closeness) / (depth + 1));
    }
    return best;
}

} // namespace jackdaw::search
