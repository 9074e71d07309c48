#pragma once

#include <cstdint>
#include <string>

namespace jackdaw {

/// One small change to the source. Its number is its index in the list of its file's mutants,
/// where those of one site lie side by side.
struct Mutant {
    /// Hashes the file's name, the function, the operator, the text and the ordinal among equals,
    /// so it outlives edits elsewhere.
    std::uint64_t id = 0;
    std::string operatorName; ///< Such as "relational" or "delete-call".
    std::uint32_t site = 0;   ///< From 0, rising, without gaps.
    std::string function;
    std::string file;
    /// Where `original` stands. Lines and columns start at 1, columns count bytes, and the end is
    /// the first byte after it.
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t endLine = 0;
    std::uint32_t endColumn = 0;
    std::uint32_t offset = 0; ///< Bytes before it in the file.
    std::string original;
    std::string replacement; ///< In place of `original`, this gives C that acts as the mutant does.
    std::string lineText;    ///< The source line on which it starts.
};

} // namespace jackdaw
