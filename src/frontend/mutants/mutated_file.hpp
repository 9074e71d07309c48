#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "model/mutant.hpp"

namespace jackdaw::frontend {

struct MutatedFile {
    std::string text; ///< Needs the macros that mutants.hpp names. Empty without mutants.
    std::vector<Mutant> mutants; ///< Their files have canonical paths.
};

/// Parses `file`, and adds mutants to the functions that it takes from `targets`, which are
/// canonical paths. With `-xc++` among the flags, `file` may be C++ that includes C.
[[nodiscard]] MutatedFile mutatedFile(const std::filesystem::path& file,
                                      const std::vector<std::string>& flags,
                                      std::span<const std::filesystem::path> targets);

} // namespace jackdaw::frontend
