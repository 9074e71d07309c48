#pragma once

#include <array>
#include <vector>

#include <clang/AST/Expr.h>

#include "model/condition.hpp"

namespace jackdaw::frontend {

/// An expression of `&&`, `||` and `!`, and the ways in which short-circuit evaluation crosses it.
class DecisionTree {
public:
    struct Leaf {
        const clang::Expr* expression;
        std::uint32_t contexts = 1; ///< How many ways lead here.
        /// For each outcome: the leaf that is next, and what to add to the context for it.
        std::array<std::uint32_t, 2> next{};
        std::array<std::uint32_t, 2> step{};
    };

    explicit DecisionTree(const clang::Expr& root);

    [[nodiscard]] const std::vector<Leaf>& leaves() const { return leaves_; }
    [[nodiscard]] const std::vector<const clang::Expr*>& operators() const { return operators_; }

    /// Whether contexts are told apart, which takes at most `maxTestVectors` ways through.
    [[nodiscard]] bool hasContexts() const { return hasContexts_; }

    /// The truth table, given each leaf's first edge.
    [[nodiscard]] std::vector<TestVector>
    vectors(const std::vector<std::uint32_t>& firstEdges) const;

    static constexpr std::uint32_t endsFalse = none - 1;
    static constexpr std::uint32_t endsTrue = none;

private:
    struct Node {
        enum class Kind : std::uint8_t { Leaf, Not, And, Or } kind;
        std::uint32_t left; ///< A leaf's own number.
        std::uint32_t right;
    };

    std::uint32_t add(const clang::Expr& expression);
    std::uint32_t link(std::uint32_t node, std::uint32_t onFalse, std::uint32_t onTrue);
    void countContexts();
    bool evaluate(std::uint32_t node, const std::string& values,
                  std::vector<std::uint32_t>& decisive) const;

    std::vector<Node> nodes_;
    std::vector<Leaf> leaves_;
    std::vector<const clang::Expr*> operators_;
    std::uint32_t root_;
    bool hasContexts_ = true;
};

} // namespace jackdaw::frontend
