#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jackdaw::verify {

/// The test support takes longer to compile than a small unit does, so a run compiles it once for
/// each `settings`: the compiler and all its flags. Both functions may be called from any thread.

/// Remembers the objects in `folder`, which a build has just made.
void keepSupportObjects(const std::string& settings, const std::filesystem::path& folder);

/// Puts the objects that are known into `folder`, and returns their names.
[[nodiscard]] std::vector<std::string> restoreSupportObjects(const std::string& settings,
                                                             const std::filesystem::path& folder);

} // namespace jackdaw::verify
