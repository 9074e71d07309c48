#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace jackdaw {

/// The lines between two directives of one `#if`, which the preprocessor skipped.
struct SkippedLines {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::string directive; ///< Such as "#ifdef DEBUG", or "#else of #ifdef DEBUG".
};

/// A file whose functions are under test.
struct OwnFile {
    std::string path;
    std::vector<SkippedLines> skipped; ///< In order, each before those nested in it.
};

/// Code that the unit builds, and that has no goals in it.
struct UncountedCode {
    std::string file;
    std::uint32_t line = 0;
    std::string function;
    std::string reason;
};

/// What the totals leave out, so that the reports can name it.
struct Omissions {
    std::vector<OwnFile> files;
    std::vector<UncountedCode> uncounted;
};

} // namespace jackdaw
