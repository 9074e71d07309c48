#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "model/mutant.hpp"

namespace jackdaw::frontend {

inline constexpr std::array operatorNames = {
    "arithmetic",  "assignment",   "bitwise",   "constant", "delete-assignment",
    "delete-call", "delete-jump",  "increment", "logical",  "negation",
    "relational",  "return-value", "shift"};

/// Where a function's definition stands, in bytes from the start of its file.
struct FunctionText {
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t begin = 0;
    std::uint32_t nameEnd = 0;
    std::uint32_t end = 0;
    std::vector<std::uint32_t> openLines; ///< As `openLinesOf` gives them.
    bool isOpenThroughout = false;
};

enum class Probes : std::uint8_t { Mutants, MutantsAndEdges };

struct MutatedFile {
    /// Needs the macros that mutants.hpp names and, with edges, those that condition probes use.
    /// Empty when it has neither mutants nor edges.
    std::string text;
    std::vector<Mutant> mutants;         ///< Their files have canonical paths.
    std::vector<FunctionText> functions; ///< Those that no macro defines.
    std::vector<std::uint64_t> edgeKeys; ///< As `edgeKeysOf` gives them.
};

/// Parses `file`, and adds mutants to the functions that it takes from `targets`, which are
/// canonical paths. With `-xc++` among the flags, `file` may be C++ that includes C.
[[nodiscard]] MutatedFile mutatedFile(const std::filesystem::path& file,
                                      const std::vector<std::string>& flags,
                                      std::span<const std::filesystem::path> targets,
                                      Probes probes = Probes::Mutants);

/// The functions that `file` itself defines, but for those that a macro defines.
[[nodiscard]] std::vector<FunctionText> functionTextsIn(const std::filesystem::path& file,
                                                        const std::vector<std::string>& flags);

} // namespace jackdaw::frontend
