#pragma once

namespace jackdaw::mining {

// Unlike <cctype>, these are inlined and ignore the locale.

[[nodiscard]] constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}
[[nodiscard]] constexpr bool isUpper(char c) {
    return c >= 'A' && c <= 'Z';
}
[[nodiscard]] constexpr bool isLower(char c) {
    return c >= 'a' && c <= 'z';
}

/// Every byte beyond ASCII counts as a letter.
[[nodiscard]] constexpr bool isLetter(char c) {
    return isUpper(c) || isLower(c) || static_cast<unsigned char>(c) >= 0x80;
}

[[nodiscard]] constexpr bool isLetterOrDigit(char c) {
    return isLetter(c) || isDigit(c);
}

} // namespace jackdaw::mining
