#pragma once

#include <map>

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

namespace jackdaw::frontend {

/// The objects that some code reads, or those that it writes.
struct Footprint {
    llvm::SmallSetVector<const clang::VarDecl*, 4> variables;
    bool hasExposed = false; ///< A pointer or a callee can reach one of `variables`.
    bool isUnknown = false;  ///< It goes through a pointer, or into code that is elsewhere.

    [[nodiscard]] bool mayOverlap(const Footprint& other) const;
};

/// What evaluating an expression may do, its callees included.
struct Effects {
    Footprint reads;
    Footprint writes;
    bool storesItself = false; ///< Not only in a callee.
    bool mayStop = false;      ///< It may jump away, loop for ever or not return.
    bool decides = false;      ///< It may come to a condition.

    /// Whether it matters which of the two comes first.
    [[nodiscard]] bool conflictsWith(const Effects& other) const {
        return writes.mayOverlap(other.reads) || writes.mayOverlap(other.writes) ||
               reads.mayOverlap(other.writes);
    }
};

/// Works out effects in one function.
class EffectAnalysis {
public:
    explicit EffectAnalysis(const clang::FunctionDecl& function);

    [[nodiscard]] Effects of(const clang::Stmt& code);

    /// Adds the object that `lvalue` names.
    void add(const clang::Expr& lvalue, Footprint& footprint) const;

private:
    void addCall(const clang::CallExpr& call, Effects& effects);
    const Effects& summaryOf(const clang::FunctionDecl& definition);

    const clang::ASTContext& context_;
    llvm::DenseSet<const clang::VarDecl*> addressed_;
    std::map<const clang::FunctionDecl*, Effects> summaries_;
};

} // namespace jackdaw::frontend
