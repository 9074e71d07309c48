#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "usage/read/guarded_graph.hpp"

namespace jackdaw::usage {

/// What can be known of a graph without running its scripts.
struct GuardedLayout {
    /// One of the nodes that share a site. The site before a start edge has one that is no node.
    struct Member {
        std::optional<std::size_t> node;
        std::vector<std::size_t> edges;
    };

    struct Site {
        State state;
        Place place;
        std::vector<Member> members;
        bool mustBeReached = true;
    };

    std::vector<Site> sites; ///< The states: nodes, with the shared ones joined.
    std::vector<std::size_t> siteOfNode;
    std::size_t start = 0;
    std::optional<std::size_t> startNode;
    std::set<std::string> relevant; ///< The names that guards may depend on.
    std::vector<std::string> notes;
};

[[nodiscard]] GuardedLayout layOut(const GuardedGraph& graph, const std::string& source);

/// The chances of `open`, which are those of `member`'s edges whose guards hold: a weight is a
/// chance, and the edges without one share the rest. Throws InputError when they do not add up.
[[nodiscard]] std::vector<double> chancesOf(const GuardedGraph& graph,
                                            const GuardedLayout::Member& member,
                                            std::span<const std::size_t> open,
                                            const std::string& state);

} // namespace jackdaw::usage
