#pragma once

#include <filesystem>
#include <vector>

#include "project/source_file.hpp"

namespace jackdaw {

/// Whether this names a Keil (.uvprojx, .uvproj) or an IAR (.ewp) project.
[[nodiscard]] bool isIdeProject(const std::filesystem::path& file);

/// The C files that a Keil target or an IAR configuration builds: the first, when none is named.
[[nodiscard]] std::vector<SourceFile> readIdeProject(const std::filesystem::path& file,
                                                     const std::string& configuration);

} // namespace jackdaw
