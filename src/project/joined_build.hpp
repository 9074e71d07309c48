#pragma once

#include <functional>
#include <span>

#include "project/host_build.hpp"

namespace jackdaw {

/// How to build `sources` as one file: with the macros that all of them are given, and the include
/// folders of any. Throws as `hostBuildOf` does.
[[nodiscard]] HostBuild joinedBuildOf(std::span<const SourceFile> sources);

/// The C that includes each part. `quoted` spells a path as `#include` takes it.
[[nodiscard]] std::string
joinedText(std::span<const SourcePart> parts,
           const std::function<std::string(const std::filesystem::path&)>& quoted);

} // namespace jackdaw
