#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/call_graph.hpp"
#include "order/digraph.hpp"

namespace jackdaw::order {

/// One function becomes real.
struct Step {
    calls::FunctionId function = 0;
    /// The calls whose two ends are now real for the first time, as indices into
    /// `CallGraph::calls`. Every call between planned functions belongs to exactly one step.
    std::vector<std::uint32_t> calls;
    std::vector<calls::FunctionId> stubsAdded; ///< Its callees that had neither body nor stub.
    bool removesStub = false;                  ///< Its own.
    unsigned stubsInUse = 0;                   ///< After the step.
    bool needsDriver = false;                  ///< No root reaches it through real functions yet.
};

/// The steps that integrate `sequence`, which holds the callees of all its functions.
/// `links` has the calls that those functions make.
[[nodiscard]] std::vector<Step> stepsOf(const calls::CallGraph& graph, const Digraph& links,
                                        std::span<const Node> roots,
                                        std::span<const Node> sequence);

} // namespace jackdaw::order
