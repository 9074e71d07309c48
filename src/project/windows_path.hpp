#pragma once

#include <filesystem>
#include <string>

namespace jackdaw {

/// The file that Windows would find for `path`: backslashes separate, and letter case is ignored.
[[nodiscard]] std::filesystem::path asOnWindows(std::string path);

} // namespace jackdaw
