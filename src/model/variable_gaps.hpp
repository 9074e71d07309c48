#pragma once

#include "model/program.hpp"

namespace jackdaw {

/// In a search build a gap follows each variable, up to this alignment, so that an overrun shows.
inline constexpr std::uint32_t variableAlignment = 64;

/// What the gap after a constant holds. The linker may put other constants where no such gap is.
inline constexpr std::uint8_t constantGapByte = 0xDB;

/// Zero for a variable that gets no gap.
[[nodiscard]] inline std::uint32_t gapAfter(const Program& program, const Variable& variable) {
    const Type& type = program.types[variable.type];
    return variable.isLocal || type.size == 0 || type.isFlexible
               ? 0
               : variableAlignment - type.size % variableAlignment;
}

} // namespace jackdaw
