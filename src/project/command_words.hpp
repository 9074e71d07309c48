#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jackdaw {

/// The words of a command line, by gcc's rules for quotes and backslashes.
[[nodiscard]] std::vector<std::string> gnuWordsOf(std::string_view text);

/// Likewise by the rules of Windows.
[[nodiscard]] std::vector<std::string> windowsWordsOf(std::string_view text);

} // namespace jackdaw
