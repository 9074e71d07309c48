#pragma once

#include <string>
#include <string_view>

namespace jackdaw {

/// `text` as a quoted DOT string that shows as it is. A newline starts a new line of a label.
[[nodiscard]] std::string dotQuoted(std::string_view text);

/// Lays a graph out with Graphviz's `dot`. Throws InputError when that is not installed, or has
/// not finished after `limitSeconds`.
[[nodiscard]] std::string dotToSvg(std::string_view dot, double limitSeconds = 60);

} // namespace jackdaw
