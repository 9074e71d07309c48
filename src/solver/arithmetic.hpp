#pragma once

#include <optional>
#include <span>

#include <llvm/IR/Operator.h>

#include "solver/terms.hpp"

namespace jackdaw::solver {

struct Computed {
    Term value;
    std::optional<Term> isDefined; ///< Where C can leave the operation undefined.
};

/// What an operation on numbers gives, in `width` bits. Nothing when it is not modelled.
/// Signed overflow wraps, and any other undefined operation may give anything.
[[nodiscard]] std::optional<Computed> compute(Terms& terms, const llvm::Operator& operation,
                                              std::span<const Term> operands, unsigned width);

/// Compares two integers, or two floats of 32 or 64 bits.
[[nodiscard]] Term compare(llvm::CmpInst::Predicate predicate, const Term& left, const Term& right);

} // namespace jackdaw::solver
