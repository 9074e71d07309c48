#pragma once

#include <filesystem>
#include <vector>

#include "project/source_file.hpp"

namespace jackdaw {

/// The C files of `compile_commands.json`, given that file or its folder.
[[nodiscard]] std::vector<SourceFile> readCompileDatabase(const std::filesystem::path& location);

} // namespace jackdaw
