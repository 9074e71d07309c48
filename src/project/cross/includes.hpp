#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "project/cross/c_tokens.hpp"

namespace jackdaw {

/// Where the `#include` lines of one file look.
struct IncludePath {
    std::filesystem::path file;
    std::vector<std::string> flags;
};

struct Include {
    std::size_t last = 0;        ///< The token that ends the name.
    std::filesystem::path found; ///< Empty when not even Windows would find it.
    /// The name, in its quotes or brackets, as this machine needs it. Empty when it is so already.
    std::string respelt;
};

/// What the `#include` at token `hash` names. Backslashes separate, and letter case is ignored
/// when no file has the name as it is written.
[[nodiscard]] Include includeAt(CTokens tokens, std::size_t hash, const IncludePath& path);

/// The project's files that gcc or clang reads for `path.file`, which is among them.
[[nodiscard]] std::set<std::filesystem::path> filesThatCompilersRead(const IncludePath& path);

/// The project's files that `path.file` leads to under any macros, if one of their `#include`
/// lines works only on Windows. Compilers cannot list those.
[[nodiscard]] std::set<std::filesystem::path> filesBehindWindowsIncludes(const IncludePath& path);

} // namespace jackdaw
