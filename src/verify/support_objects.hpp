#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace jackdaw::verify {

/// The test support takes longer to compile than a small unit does, so a run compiles it once for
/// each `settings`: the compiler and all its flags. These functions may be called from any thread.

/// Remembers the objects in `folder`, which a build has just made.
void keepSupportObjects(const std::string& settings, const std::filesystem::path& folder);

/// Puts the objects that are known into `folder`, and returns their names.
[[nodiscard]] std::vector<std::string> restoreSupportObjects(const std::string& settings,
                                                             const std::filesystem::path& folder);

/// That build is the same work everywhere, so its time tells how fast this machine is just now.
void noteSupportBuild(double seconds);

/// How many times longer than usual those builds have taken.
[[nodiscard]] double slowness();

/// About how long a replay of `tests` takes on one core, beyond compiling the unit and the support.
[[nodiscard]] double secondsToReplay(double tests, std::size_t linkedFiles);

} // namespace jackdaw::verify
