#pragma once

#include <span>
#include <vector>

#include "order/digraph.hpp"

namespace jackdaw::order {

/// Layer 1 first, and within a layer by falling score. In a cycle, the next node is a root or
/// has a caller before it, and is the one of those that needs the fewest new stubs.
[[nodiscard]] std::vector<Node> topDown(const Digraph& graph, std::span<const Component> components,
                                        std::span<const double> scores,
                                        std::span<const Node> roots);

/// The last layer first, and within a layer by falling score. A cycle is opened by stubbing its
/// busiest nodes, so that few stubs are needed.
[[nodiscard]] std::vector<Node> bottomUp(const Digraph& graph,
                                         std::span<const Component> components,
                                         std::span<const double> scores);

} // namespace jackdaw::order
