#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace jackdaw::order {

using Node = std::uint32_t;
using Arc = std::pair<Node, Node>; ///< From the caller to the callee.

/// Who calls whom, among functions or among files. Each neighbour is listed once, in rising order.
class Digraph {
public:
    Digraph() = default;
    Digraph(std::size_t size, std::vector<Arc> arcs);

    [[nodiscard]] std::size_t size() const { return callees_.starts.size() - 1; }
    [[nodiscard]] std::span<const Node> callees(Node node) const { return callees_[node]; }
    [[nodiscard]] std::span<const Node> callers(Node node) const { return callers_[node]; }

private:
    struct Lists {
        std::vector<std::size_t> starts = {0};
        std::vector<Node> nodes;

        Lists() = default;
        Lists(std::size_t size, std::span<const Arc> arcs, Node Arc::* owner, Node Arc::* member);

        std::span<const Node> operator[](Node node) const {
            return std::span(nodes).subspan(starts[node], starts[node + 1] - starts[node]);
        }
    };

    Lists callees_;
    Lists callers_;
};

/// The nodes that `roots` reach, in breadth-first order.
[[nodiscard]] std::vector<Node> reachedFrom(const Digraph& graph, std::span<const Node> roots);

/// A largest set of nodes that all reach each other; without recursion, a single node.
struct Component {
    std::vector<Node> nodes;
    unsigned layer = 0;
};

/// The components that `roots` reach, callees first. Leaves are removed again and again; each
/// round is a layer, and the last is layer 1.
[[nodiscard]] std::vector<Component> layeredComponents(const Digraph& graph,
                                                       std::span<const Node> roots);

} // namespace jackdaw::order
