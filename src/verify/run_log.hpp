#pragma once

#include <map>
#include <string>
#include <string_view>

#include "verify/replay.hpp"

namespace jackdaw::verify {

/// Reads what a test program printed with `-v`, sanitizer reports included. The lines of failed
/// checks are those of the test file. `unitName` is the file whose line a fault gets.
[[nodiscard]] std::map<std::string, Verdict> readRunLog(std::string_view log,
                                                        std::string_view unitName);

/// The number after `file:` in `text`, or zero.
[[nodiscard]] std::uint32_t lineAfter(std::string_view text, std::string_view file);

} // namespace jackdaw::verify
