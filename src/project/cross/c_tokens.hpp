#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jackdaw {

/// A word, a literal or one other character of C that has not been preprocessed.
struct CToken {
    std::string_view text;  ///< A view of the file.
    unsigned directive = 0; ///< The same for the tokens of one directive; zero outside any.
    bool startsMacroBody = false;

    [[nodiscard]] bool isWord() const;
};

using CTokens = std::span<const CToken>;

[[nodiscard]] std::vector<CToken> cTokensOf(std::string_view text);

/// The index of what matches the round bracket or the opening brace at `index`, or the number of
/// tokens.
[[nodiscard]] std::size_t matchingBracket(CTokens tokens, std::size_t index);

/// The parts between separators that lie outside brackets.
[[nodiscard]] std::vector<CTokens> splitTokens(CTokens tokens, std::string_view separator);

/// The tokens on one line, without comments.
[[nodiscard]] std::string spellingOf(CTokens tokens);

} // namespace jackdaw
