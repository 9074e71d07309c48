#pragma once

#include "model/input.hpp"

namespace jackdaw {

/// An array grows only to `maxObjectSize`, but one struct is as large as its type says.
inline constexpr std::uint32_t maxLargeObjectSize = 0x1C0000;

/// Whether an input can hold `object`.
[[nodiscard]] inline bool fitsInAnInput(const Types& types, const Object& object) {
    const bool isLarge = object.role == Role::Memory && types[object.type].size > maxObjectSize;
    return object.role == Role::Global ||
           (object.count <= maxObjectSize &&
            headerOf(types, object) + std::uint64_t{object.count} * strideOf(types, object) <=
                (isLarge ? maxLargeObjectSize : maxObjectSize));
}

} // namespace jackdaw
