#pragma once

#include <cstdint>
#include <vector>

#include <clang/AST/ASTContext.h>

namespace jackdaw::frontend {

/// Those bits of an object to which nothing gives a value.
struct UnspecifiedBits {
    struct Run {
        std::uint64_t first = 0;
        std::uint64_t count = 0;
    };
    std::vector<Run> runs;

    [[nodiscard]] bool empty() const { return runs.empty(); }
};

/// The padding of `type` and, given its `initialiser`, the bytes of each union that lie outside
/// the member that is set. Where there are very many runs, one from the first to the last.
[[nodiscard]] UnspecifiedBits unspecifiedBitsOf(clang::QualType type,
                                                const clang::Expr* initialiser,
                                                const clang::ASTContext& context);

} // namespace jackdaw::frontend
