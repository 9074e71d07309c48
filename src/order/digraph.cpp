#include "order/digraph.hpp"

#include <algorithm>
#include <numeric>

#include <llvm/ADT/SCCIterator.h>

namespace jackdaw::order {
namespace {

/// A graph in the form that LLVM's search for components takes.
struct LinkedNode {
    std::vector<const LinkedNode*> callees;
};

struct LinkedTraits {
    using NodeRef = const LinkedNode*;
    using ChildIteratorType = std::vector<NodeRef>::const_iterator;

    static NodeRef getEntryNode(NodeRef top) { return top; }
    // NOLINTBEGIN(readability-identifier-naming)
    static ChildIteratorType child_begin(NodeRef node) { return node->callees.begin(); }
    static ChildIteratorType child_end(NodeRef node) { return node->callees.end(); }
    // NOLINTEND(readability-identifier-naming)
};

std::vector<Component> componentsOf(const Digraph& graph, std::span<const Node> roots) {
    // The last node is above all roots, so its component comes last.
    std::vector<LinkedNode> linked(graph.size() + 1);
    for (Node node = 0; node < linked.size(); ++node) {
        for (const Node callee : node < graph.size() ? graph.callees(node) : roots) {
            linked[node].callees.push_back(&linked[callee]);
        }
    }
    std::vector<Component> components;
    using Search = llvm::scc_iterator<const LinkedNode*, LinkedTraits>;
    for (auto search = Search::begin(&linked.back()); !search.isAtEnd(); ++search) {
        components.emplace_back();
        for (const LinkedNode* member : *search) {
            components.back().nodes.push_back(member - linked.data());
        }
    }
    components.pop_back();
    return components;
}

} // namespace

Digraph::Lists::Lists(std::size_t size, std::span<const Arc> arcs, Node Arc::* owner,
                      Node Arc::* member)
    : starts(size + 1), nodes(arcs.size()) {
    for (const Arc& arc : arcs) {
        ++starts[arc.*owner + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<std::size_t> next = starts;
    for (const Arc& arc : arcs) {
        nodes[next[arc.*owner]++] = arc.*member;
    }
}

Digraph::Digraph(std::size_t size, std::vector<Arc> arcs) {
    std::sort(arcs.begin(), arcs.end());
    arcs.erase(std::unique(arcs.begin(), arcs.end()), arcs.end());
    callees_ = Lists(size, arcs, &Arc::first, &Arc::second);
    callers_ = Lists(size, arcs, &Arc::second, &Arc::first);
}

std::vector<Node> reachedFrom(const Digraph& graph, std::span<const Node> roots) {
    std::vector<bool> seen(graph.size());
    std::vector<Node> reached;
    const auto visit = [&](std::span<const Node> nodes) {
        for (const Node node : nodes) {
            if (!seen[node]) {
                seen[node] = true;
                reached.push_back(node);
            }
        }
    };
    visit(roots);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        visit(graph.callees(reached[next]));
    }
    return reached;
}

std::vector<Component> layeredComponents(const Digraph& graph, std::span<const Node> roots) {
    std::vector<Component> components = componentsOf(graph, roots);
    std::vector<unsigned> removedIn(graph.size());
    unsigned rounds = 0;
    for (const Component& component : components) {
        unsigned round = 1;
        for (const Node node : component.nodes) {
            for (const Node callee : graph.callees(node)) {
                round = std::max(round, removedIn[callee] + 1);
            }
        }
        for (const Node node : component.nodes) {
            removedIn[node] = round;
        }
        rounds = std::max(rounds, round);
    }
    for (Component& component : components) {
        component.layer = rounds + 1 - removedIn[component.nodes.front()];
    }
    return components;
}

} // namespace jackdaw::order
