#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mining/names.hpp"

namespace jackdaw::mining {

/// Stands in a shape for a word with digits.
inline constexpr char numberMark = '\x01';

/// A line with each of its numbers taken out. Logs have few shapes, so only this much work is
/// done for every line, and all the rest once for each shape.
class LineScanner {
public:
    /// The shape, valid until the next call.
    std::string_view scan(std::string_view line);

    /// Also takes out of the last shape every word that is not one of `constants`.
    std::string_view widen(const Names& constants);

    /// What the marks of the last shape stand for.
    [[nodiscard]] const std::vector<std::string_view>& numbers() const { return numbers_; }

private:
    std::string buffer_;
    std::string_view shape_;
    std::string widened_;
    std::vector<std::string_view> numbers_;
    std::vector<std::string_view> spareNumbers_;
};

/// A word or a number of a shape. What lies between two tokens is punctuation and space.
struct Token {
    enum class Role : std::uint8_t {
        Word,
        Key,        ///< A word before "=".
        Introduced, ///< A word after "=" or "user", or in quotes.
        Value,      ///< A parameter for certain. It is empty where nothing follows an "=".
    };

    std::string_view text;
    Role role = Role::Word;
    int number = -1; ///< Which of the shape's marks this is.
};

/// Views of `shape`.
[[nodiscard]] std::vector<Token> tokensOf(std::string_view shape);

} // namespace jackdaw::mining
