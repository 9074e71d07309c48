#pragma once

#include <string>
#include <vector>

#include "project/source_file.hpp"

namespace jackdaw {

/// The compiler that parses, instruments and sanitizes.
inline constexpr const char* clangProgram = "clang-19";

/// How gcc and clang build a file on this machine so that it means what it means on its target.
struct HostBuild {
    std::vector<std::string> flags;    ///< For the user's file alone: macros, paths, ABI.
    std::vector<std::string> abiFlags; ///< Those of `flags` that code linked with it needs too.
    bool is32Bit = false;
};

/// Throws InputError when this machine cannot stand in for the file's target.
[[nodiscard]] HostBuild hostBuildOf(const SourceFile& source);

} // namespace jackdaw
