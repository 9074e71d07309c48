#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Stmt.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace jackdaw::frontend {

using Visitor = llvm::function_ref<void(const clang::Stmt&)>;

/// Visits `root` and all below it, each parent before its children.
void forEachNode(const clang::Stmt* root, Visitor visit);

/// As `forEachNode`, but only the code that runs, where an edit is safe. It leaves out `sizeof`,
/// case labels, static initialisers, designators, inline assembly, the unchosen arms of `_Generic`
/// and the arguments of builtins that must stay constant.
void forEachEvaluated(const clang::Stmt* root, Visitor visit);

/// Whether the compiler works `expression` out, so that no run can change it.
[[nodiscard]] bool isConstant(const clang::Expr& expression, const clang::ASTContext& context);

} // namespace jackdaw::frontend
