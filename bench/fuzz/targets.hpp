#pragma once

#include <span>
#include <string_view>

namespace jackdaw::fuzz {

/// The readers of one kind of input. Its seeds are in the folder that has its name.
struct Target {
    std::string_view name;
    /// Writes `bytes` to files in the working folder, and has each reader read them.
    void (*read)(std::string_view bytes);
};

[[nodiscard]] std::span<const Target> targets();

/// Fills the working folder with the files that inputs may refer to.
void writeNeighbours();

} // namespace jackdaw::fuzz
