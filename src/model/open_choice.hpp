#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace jackdaw {

/// What a compiler, a linker or the hardware decides, and so no proof may.
enum class Choice : std::uint8_t {
    Order,
    BitFieldWidth,
    LocalsAfterJump,
    VolatileCopy,
    Padding,
    LinkerSymbol,
    Optimiser,
    Rounding,
    LineNumber,
};

/// Follows "it depends on".
[[nodiscard]] constexpr std::string_view describe(Choice choice) {
    constexpr std::array<std::string_view, 9> phrases = {
        "the order in which operands are evaluated",
        "the width in which a wide bit-field is computed",
        "what variables hold after longjmp",
        "what a volatile struct holds",
        "padding, or the unset bytes of a union",
        "the address that the linker gives a symbol, or what is put there",
        "what the optimiser knows",
        "where floating-point results are rounded",
        "the line that the code stands on"};
    return phrases.at(static_cast<std::size_t>(choice));
}

} // namespace jackdaw
