#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/source_file.hpp"

namespace jackdaw {

/// What the command line says about the sources.
struct ProjectOptions {
    std::vector<std::string> files;
    std::string database;           ///< `-p`: a compile database, or its folder.
    std::vector<std::string> flags; ///< The words after `--`.
    std::string configuration;      ///< Of a Keil or IAR project; empty for its first.
};

struct Project {
    std::vector<SourceFile> units;   ///< The files named, or with none named every C file.
    std::vector<SourceFile> sources; ///< Every C file that is known, the units included.
};

/// Throws InputError for a file that is missing or is not C, and when there is no unit.
[[nodiscard]] Project loadProject(const ProjectOptions& options);

} // namespace jackdaw
