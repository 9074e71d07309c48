#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "project/source_file.hpp"
#include "toolchain/stand_in.hpp"

namespace jackdaw {

using toolchain::clangProgram;

/// How gcc and clang build a file on this machine so that it means what it means on its target.
struct HostBuild {
    std::vector<std::string> flags;    ///< For the user's file alone: macros, paths, ABI.
    std::vector<std::string> abiFlags; ///< For code that is linked with it.
    bool is32Bit = false;
    bool fusesFloats = false; ///< The target can round `a * b + c` once, and its compiler may.
    /// The file and the project's headers that it reads, when one of them needs a host copy.
    std::vector<std::filesystem::path> mirrored;
    /// A cross compiler and its processor flags. Empty unless tests can run on the target.
    std::vector<std::string> targetCompiler;
};

/// One of several files that are compiled as one, with the lines that keep it apart from the rest.
struct SourcePart {
    std::filesystem::path path;
    std::string before;
    std::string after;
    std::vector<std::filesystem::path> readOnce; ///< Headers of its own that have no guard.
};

/// Throws InputError when this machine cannot stand in for the file's target.
[[nodiscard]] HostBuild hostBuildOf(const SourceFile& source);

/// The same for a file that is compiled as one with all of `parts`.
[[nodiscard]] HostBuild hostBuildOf(const SourceFile& source, std::span<const SourceFile> parts);

/// The header, in the cache, with which `flags` make this machine stand in for another. Empty when
/// they do not.
[[nodiscard]] std::filesystem::path targetHeaderIn(const std::vector<std::string>& flags);

/// What a host copy makes up for under `flags`.
[[nodiscard]] toolchain::CopyRules copyRulesIn(const std::vector<std::string>& flags);

/// Whether a file belongs to a compiler or a C library, and so never needs a host copy.
[[nodiscard]] bool isLibraryFile(const std::filesystem::path& file,
                                 const std::vector<std::string>& flags);

} // namespace jackdaw
