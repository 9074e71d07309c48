#pragma once

#include <optional>
#include <string>
#include <vector>

#include "usage/read/draft.hpp"

namespace jackdaw::usage {

struct Script {
    std::string code;
    unsigned scope = 0; ///< Each of GraphWalker's models has variables of its own.
    Place place;
};

/// GraphWalker's models, side by side.
struct GuardedGraph {
    struct Node {
        std::string id;
        std::string name;
        std::string shared; ///< Nodes with the same one are one state.
        Script action;      ///< Runs on arrival.
    };

    struct Edge {
        std::optional<std::size_t> from;
        std::size_t to = 0;
        std::string name;
        Script guard;
        Script action;
        double weight = unstated;
    };

    std::string file;
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::vector<Script> setUp;
    std::optional<std::size_t> startNode;
    std::optional<std::size_t> startEdge;
    unsigned scopes = 0;
    bool hasBlocked = false; ///< Then what lies behind the blocked parts is left out too.
    std::vector<std::string> notes;
};

/// The chain of the nodes with the values that guards depend on. A guard that cannot be evaluated
/// becomes its arc's condition. Where values grow without bound, a use ends at a stated limit.
[[nodiscard]] Draft explore(const GuardedGraph& graph, const ReadOptions& options);

} // namespace jackdaw::usage
