#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace jackdaw::usage {

using StateId = std::uint32_t;
using ArcId = std::uint32_t;

struct State {
    std::string name; ///< Unique in its model.
    unsigned line = 0;
    /// The user's own states that hold here, where `name` adds a history or values to them.
    /// Empty when that is just `name`.
    std::vector<std::string> active;
};

struct Arc {
    StateId from = 0;
    StateId to = 0;
    std::string stimulus; ///< Empty when the system takes this step by itself.
    double probability = 0;
    double count = 0; ///< How often it was observed; zero when that is not known.
    unsigned line = 0;
    std::string condition; ///< A guard in prose, which whoever runs the test must bring about.
};

/// A first-order Markov chain of a system's use. A use is a walk from `source` to `sink`.
/// Every state lies on such a walk, no arc leaves the sink, and every probability is positive.
struct Model {
    std::string file;
    std::vector<State> states;
    std::vector<Arc> arcs;       ///< Sorted by `from`.
    std::vector<ArcId> firstArc; ///< For each state, and one more: where its arcs begin.
    StateId source = 0;
    StateId sink = 0;
    std::vector<std::string> notes; ///< The rules that were applied where the file is silent.

    [[nodiscard]] std::span<const Arc> arcsFrom(StateId state) const {
        return {arcs.data() + firstArc[state], arcs.data() + firstArc[state + 1]};
    }

    /// Sorts `arcs`, keeping the order of each state's own, and fills in `firstArc`.
    void indexArcs();
};

} // namespace jackdaw::usage
