#pragma once

#include <set>
#include <string>
#include <vector>

#include "usage/read/guarded_graph.hpp"

namespace jackdaw::usage {

/// What can be known of a graph without running its scripts.
struct GuardedLayout {
    struct Site {
        State state;
        Place place;
        std::vector<std::size_t> edges;
        bool mustBeReached = true;
    };

    std::vector<Site> sites; ///< The states: nodes, with the shared ones joined.
    std::vector<std::size_t> siteOfNode;
    std::size_t start = 0;
    std::vector<double> weights;    ///< Of each edge, were all of its site's edges open.
    std::set<std::string> relevant; ///< The names that guards may depend on.
    std::vector<std::string> notes;
};

/// Throws InputError for weights that do not add up.
[[nodiscard]] GuardedLayout layOut(const GuardedGraph& graph, const std::string& source);

} // namespace jackdaw::usage
