#pragma once

#include <cstdint>

namespace jackdaw {

/// Linux maps nothing below the first, and a 32-bit program's libraries above the second.
inline constexpr std::uint32_t lowestRegister = 0x10000;
inline constexpr std::uint32_t highestRegister = 0xF0000000;

/// Where a test puts a peripheral whose address the code takes as a number. It is among a program's
/// fixed addresses when the code does so.
inline constexpr std::uint32_t standInBase = 0x40000000;

} // namespace jackdaw
