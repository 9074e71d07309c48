#include "frontend/decision_tree.hpp"

#include <clang/Basic/Builtins.h>

namespace jackdaw::frontend {

using namespace clang;

DecisionTree::DecisionTree(const Expr& root) : root_(add(root)) {
    link(root_, endsFalse, endsTrue);
    countContexts();
}

std::uint32_t DecisionTree::add(const Expr& expression) {
    const Expr* bare = expression.IgnoreParenImpCasts();
    const auto* unary = dyn_cast<UnaryOperator>(bare);
    const auto* binary = dyn_cast<BinaryOperator>(bare);
    if (const auto* call = dyn_cast<CallExpr>(bare);
        call != nullptr && call->getBuiltinCallee() == Builtin::BI__builtin_expect) {
        return add(*call->getArg(0));
    }
    if (unary != nullptr && unary->getOpcode() == UO_LNot) {
        const std::uint32_t operand = add(*unary->getSubExpr());
        nodes_.push_back({Node::Kind::Not, operand, 0});
    } else if (binary != nullptr && binary->isLogicalOp()) {
        operators_.push_back(binary);
        const std::uint32_t left = add(*binary->getLHS());
        const std::uint32_t right = add(*binary->getRHS());
        nodes_.push_back(
            {binary->getOpcode() == BO_LAnd ? Node::Kind::And : Node::Kind::Or, left, right});
    } else {
        nodes_.push_back({Node::Kind::Leaf, static_cast<std::uint32_t>(leaves_.size()), 0});
        leaves_.push_back({bare});
    }
    return static_cast<std::uint32_t>(nodes_.size() - 1);
}

/// Returns the first leaf of `node`.
std::uint32_t DecisionTree::link(std::uint32_t node, std::uint32_t onFalse, std::uint32_t onTrue) {
    const auto [kind, left, right] = nodes_[node];
    switch (kind) {
    case Node::Kind::Not:
        return link(left, onTrue, onFalse);
    case Node::Kind::And:
        return link(left, onFalse, link(right, onFalse, onTrue));
    case Node::Kind::Or:
        return link(left, link(right, onFalse, onTrue), onTrue);
    default:
        leaves_[left].next = {onFalse, onTrue};
        return left;
    }
}

void DecisionTree::countContexts() {
    std::vector<std::uint32_t> arrivals(leaves_.size());
    arrivals[0] = 1;
    std::uint32_t ends = 0;
    for (std::size_t i = 0; i < leaves_.size() && hasContexts_; ++i) {
        for (const std::size_t outcome : {0, 1}) {
            const std::uint32_t next = leaves_[i].next[outcome];
            std::uint32_t& count = next >= endsFalse ? ends : arrivals[next];
            leaves_[i].step[outcome] = std::exchange(count, count + arrivals[i]);
            hasContexts_ = hasContexts_ && count <= maxTestVectors;
        }
    }
    for (std::size_t i = 0; i < leaves_.size() && hasContexts_; ++i) {
        leaves_[i].contexts = arrivals[i];
    }
}

/// Adds the leaves whose values the result rests on.
bool DecisionTree::evaluate(std::uint32_t node, const std::string& values,
                            std::vector<std::uint32_t>& decisive) const {
    const auto [kind, left, right] = nodes_[node];
    if (kind == Node::Kind::Leaf) {
        decisive.push_back(left);
        return values[left] == 'T';
    }
    const std::size_t before = decisive.size();
    const bool first = evaluate(left, values, decisive);
    if (kind == Node::Kind::Not) {
        return !first;
    }
    const bool settles = kind == Node::Kind::Or;
    if (first == settles) {
        return first;
    }
    const std::size_t afterLeft = decisive.size();
    const bool second = evaluate(right, values, decisive);
    if (second == settles) {
        decisive.erase(decisive.begin() + static_cast<std::ptrdiff_t>(before),
                       decisive.begin() + static_cast<std::ptrdiff_t>(afterLeft));
    }
    return second;
}

std::vector<TestVector> DecisionTree::vectors(const std::vector<std::uint32_t>& firstEdges) const {
    struct Way {
        std::uint32_t leaf;
        std::uint32_t context;
        std::string values;
    };
    std::vector<TestVector> rows;
    std::vector<Way> pending;
    if (hasContexts_) {
        pending.push_back({0, 0, std::string(leaves_.size(), '-')});
    }
    while (!pending.empty()) {
        Way way = std::move(pending.back());
        pending.pop_back();
        const Leaf& leaf = leaves_[way.leaf];
        for (const std::uint32_t outcome : {0U, 1U}) {
            way.values[way.leaf] = outcome != 0 ? 'T' : 'F';
            if (leaf.next[outcome] < endsFalse) {
                pending.push_back(
                    {leaf.next[outcome], way.context + leaf.step[outcome], way.values});
                continue;
            }
            TestVector row{firstEdges[way.leaf] + 2 * way.context + outcome, way.values,
                           std::string(leaves_.size(), '-')};
            std::vector<std::uint32_t> decisive;
            row.result = evaluate(root_, row.values, decisive);
            for (const std::uint32_t index : decisive) {
                row.decisive[index] = row.values[index];
            }
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

} // namespace jackdaw::frontend
