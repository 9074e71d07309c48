#pragma once

#include <string>

#include "emit/suite_files.hpp"

namespace jackdaw::emit {

/// The header that brings in a unit and defines its stubs. Callbacks, and stubs for functions with
/// a body, are defined only when `testText` mentions them.
[[nodiscard]] std::string fixtureOf(const std::filesystem::path& out, const SuiteUnit& unit,
                                    const Program& program, const std::string& helpers,
                                    std::string_view testText);

/// A file that compiles a linked source with the tests' heap.
[[nodiscard]] std::string linkedFileOf(const std::filesystem::path& out, const SuiteSource& source);

} // namespace jackdaw::emit
