#include "order/steps.hpp"

#include <algorithm>

namespace jackdaw::order {
namespace {

constexpr std::size_t neverIntegrated = SIZE_MAX;

void addStubs(std::vector<Step>& steps, const Digraph& links) {
    std::vector<bool> present(links.size());
    unsigned inUse = 0;
    for (Step& step : steps) {
        step.removesStub = present[step.function];
        present[step.function] = true;
        for (const Node callee : links.callees(step.function)) {
            if (!present[callee]) {
                present[callee] = true;
                step.stubsAdded.push_back(callee);
            }
        }
        inUse = inUse + step.stubsAdded.size() - (step.removesStub ? 1 : 0);
        step.stubsInUse = inUse;
    }
}

void markDrivers(std::vector<Step>& steps, const Digraph& links, std::span<const Node> roots,
                 std::span<const std::size_t> stepOf) {
    std::vector<bool> entered(links.size()); // A root, or called on a real path from one.
    for (const Node root : roots) {
        entered[root] = true;
    }
    std::vector<Node> pending;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        steps[index].needsDriver = !entered[steps[index].function];
        if (!steps[index].needsDriver) {
            pending.push_back(steps[index].function);
        }
        while (!pending.empty()) {
            const Node node = pending.back();
            pending.pop_back();
            for (const Node callee : links.callees(node)) {
                if (!entered[callee] && stepOf[callee] < index) {
                    pending.push_back(callee);
                }
                entered[callee] = true;
            }
        }
    }
}

} // namespace

std::vector<Step> stepsOf(const calls::CallGraph& graph, const Digraph& links,
                          std::span<const Node> roots, std::span<const Node> sequence) {
    std::vector<Step> steps(sequence.size());
    std::vector<std::size_t> stepOf(links.size(), neverIntegrated);
    for (std::size_t index = 0; index < sequence.size(); ++index) {
        steps[index].function = sequence[index];
        stepOf[sequence[index]] = index;
    }
    for (std::uint32_t index = 0; index < graph.calls.size(); ++index) {
        const calls::Call& call = graph.calls[index];
        if (stepOf[call.caller] != neverIntegrated) {
            steps[std::max(stepOf[call.caller], stepOf[call.callee])].calls.push_back(index);
        }
    }
    addStubs(steps, links);
    markDrivers(steps, links, roots, stepOf);
    return steps;
}

} // namespace jackdaw::order
