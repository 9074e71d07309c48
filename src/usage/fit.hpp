#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "usage/model.hpp"

namespace jackdaw::usage {

/// What the steps of a sample path are.
enum class Steps : std::uint8_t {
    Events, ///< Each is a stimulus. The source is a state of its own, "Enter".
    States, ///< A first step that all paths share is the source.
};

/// Estimates P(next step | last `order` steps) from sample paths, as a first-order chain whose
/// states are those histories. Memory grows with the chain, not with the paths.
class PathFit {
public:
    /// `order` is at least 1.
    explicit PathFit(unsigned order);

    /// Counts one whole use `count` times. Steps index the names that `model` is given.
    void add(std::span<const std::uint32_t> steps, double count = 1);

    /// The maximum-likelihood chain, with counts; its sink is "Exit". Needs at least one path.
    [[nodiscard]] Model model(std::span<const std::string> stepNames, Steps steps) const;

private:
    struct Move {
        StateId from;
        StateId to;
        double count;
    };

    Move& move(StateId from, std::uint32_t step);

    unsigned order_;
    std::vector<std::vector<std::uint32_t>> histories_;
    std::map<std::vector<std::uint32_t>, StateId> stateOfHistory_;
    std::vector<Move> moves_;
    std::unordered_map<std::uint64_t, ArcId> moveOfStep_;
};

/// A history's name: "Idle > Busy", or "qB" where `compact` says that every step is one letter.
[[nodiscard]] std::string historyName(std::span<const std::string> steps, bool compact);

} // namespace jackdaw::usage
