#pragma once

#include <set>
#include <string>

#include "project/cross/includes.hpp"

namespace jackdaw {

/// The names that a compiler might predefine, among those in `path.file`, in the project's files
/// that it leads to under any macros, and in its `-D` flags.
[[nodiscard]] std::set<std::string> namesUsedBy(const IncludePath& path);

} // namespace jackdaw
