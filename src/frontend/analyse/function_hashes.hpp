#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "model/program.hpp"

namespace jackdaw::frontend {

struct ParsedFile;
class Symbols;

/// Hashes of a function that leave out how it is built and linked. What the user has signed for a
/// function rests on these.
struct SourceHash {
    std::uint64_t meaning = 0; ///< Of it and of all that it leads to in its own file.
    std::uint64_t tokens = 0;  ///< What format 1 of the kept tests held, and older stamps name.
};

/// For a name that a file leaves undefined, a hash of the code that is linked in its place. Zero
/// for a stub.
using LinkedHash = std::function<std::uint64_t(const std::string& name)>;

/// Sets each `Function::hash`, and returns a `SourceHash` for each function.
[[nodiscard]] std::vector<SourceHash> hashFunctions(const ParsedFile& file, const Symbols& symbols,
                                                    const std::vector<std::string>& flags,
                                                    const LinkedHash& linkedHash, Program& program);

/// A hash of those `flags` that still matter once a file is preprocessed, and name no path.
[[nodiscard]] std::uint64_t hashOfFlags(const std::vector<std::string>& flags);

} // namespace jackdaw::frontend
