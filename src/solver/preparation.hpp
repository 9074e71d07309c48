#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>

namespace jackdaw::solver {

/// Takes out of a function's IR what Clang and LLVM would decide for it: the value of a variable
/// that is unset or has lived through `longjmp`, and that equal literals are one. It comes before
/// the variables are put into SSA form.
void prepareForProofs(llvm::Function& function);

/// The loads and calls between the marks of an unordered operand, and the marks themselves. Each
/// has whether one of the operands assigns, and does not only call.
[[nodiscard]] llvm::DenseMap<const llvm::Instruction*, bool>
unorderedAccessesIn(const llvm::Function& function);

} // namespace jackdaw::solver
