#pragma once

#include <string>
#include <vector>

namespace jackdaw::frontend {

struct Comment {
    std::string text; ///< With its delimiters.
    unsigned line = 0;
    unsigned codeLine = 0; ///< Its own line if code stands before it, or else the next with code.
};

/// The comments of C source that have code before or after them.
[[nodiscard]] std::vector<Comment> commentsIn(const std::string& source);

} // namespace jackdaw::frontend
