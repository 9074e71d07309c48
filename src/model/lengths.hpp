#pragma once

#include <string>

namespace jackdaw {

/// Whether a parameter's name says that it holds a length, a size or a count.
[[nodiscard]] bool soundsLikeALength(std::string name);

} // namespace jackdaw
