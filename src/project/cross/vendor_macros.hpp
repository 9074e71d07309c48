#pragma once

#include <filesystem>

#include "project/cross/c_tokens.hpp"

namespace jackdaw {

/// Whether a file that asks which compiler this is gets Keil's or IAR's answer. All do, but for a
/// header that only chooses how to spell attributes, pragmas or assembly: there, as in the core of
/// CMSIS, only gcc's spelling compiles.
[[nodiscard]] bool seesVendorMacros(CTokens tokens, const std::filesystem::path& file);

} // namespace jackdaw
