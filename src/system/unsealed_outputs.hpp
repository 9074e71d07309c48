#pragma once

#include <span>
#include <string>

#include "system/files.hpp"
#include "system/seal.hpp"

namespace jackdaw {

/// Whether `text`, the file at `path`, has just the form in which Jackdaw wrote such an output
/// before outputs had a checksum. `batch` is the files that are written together with it.
[[nodiscard]] bool isUnsealedOutput(const fs::path& path, Seal seal, const std::string& text,
                                    std::span<const fs::path> batch);

} // namespace jackdaw
