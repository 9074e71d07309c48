#pragma once

#include "model/program.hpp"

namespace jackdaw {

/// In a search build a gap follows each variable, so that an overrun shows. Alignment leaves it.
inline constexpr std::uint32_t variableAlignment = 64;

/// Whether the variable fills its alignment, and so gets a gap of that size.
[[nodiscard]] inline bool needsPadding(const Program& program, const Variable& variable) {
    const std::uint32_t size = program.types[variable.type].size;
    return !variable.isConst && !variable.isLocal && size != 0 && size % variableAlignment == 0;
}

} // namespace jackdaw
