#pragma once

#include <string>
#include <vector>

#include <clang/AST/Expr.h>
#include <llvm/ADT/DenseSet.h>

namespace jackdaw::frontend::mutants {

/// The code of a function that runs, with what surrounds each node.
class FunctionTree {
public:
    explicit FunctionTree(const clang::FunctionDecl& declaration);

    const clang::FunctionDecl& function;

    /// Each parent before its children.
    [[nodiscard]] const std::vector<const clang::Stmt*>& nodes() const { return nodes_; }

    [[nodiscard]] const clang::Stmt* parentOf(const clang::Stmt& node) const {
        return parents_.lookup(&node);
    }

    /// The nearest ancestor that is no implicit cast.
    [[nodiscard]] const clang::Stmt* writtenParentOf(const clang::Stmt& node) const;

    /// The nearest ancestor that is neither an implicit cast nor parentheses.
    [[nodiscard]] const clang::Stmt* userOf(const clang::Stmt& node) const;

    /// Whether this is all of a statement, so that its value is dropped.
    [[nodiscard]] bool isStatement(const clang::Stmt& node) const;

    /// Whether this is the whole condition of an `if`, a loop or a `?:`.
    [[nodiscard]] bool isCondition(const clang::Expr& node) const;

    /// Whether only its truth matters.
    [[nodiscard]] bool isTruthValue(const clang::Expr& node) const;

    /// Whether a block around this would end the life of an object in it too soon.
    [[nodiscard]] bool holdsTemporary(const clang::Stmt& node) const {
        return withTemporary_.contains(&node);
    }

private:
    std::vector<const clang::Stmt*> nodes_;
    llvm::DenseMap<const clang::Stmt*, const clang::Stmt*> parents_;
    llvm::DenseSet<const clang::Stmt*> withTemporary_;
};

/// The C name of a standard integer or floating type, or of an enum's. Empty for all others.
[[nodiscard]] std::string numberTypeName(clang::QualType type);

} // namespace jackdaw::frontend::mutants
