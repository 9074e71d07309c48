#pragma once

#include <string>
#include <string_view>

namespace jackdaw::report {

/// `bytes` as UTF-8, with U+FFFD for those that are not.
[[nodiscard]] std::string validText(std::string_view bytes);

/// `bytes` as UTF-8, with one space for each run of white space and control characters.
[[nodiscard]] std::string oneLine(std::string_view bytes);

/// Any bytes, as they must be written inside an element or a quoted attribute.
[[nodiscard]] std::string xmlText(std::string_view bytes);

/// As `sha256sum` prints it.
[[nodiscard]] std::string sha256Of(std::string_view bytes);

[[nodiscard]] std::string replaced(std::string_view text, std::string_view part,
                                   std::string_view replacement);

} // namespace jackdaw::report
