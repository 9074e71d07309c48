#pragma once

#include "frontend/call_graph/facts.hpp"
#include "frontend/parse.hpp"

namespace jackdaw::calls {

/// The functions, calls and moves of function pointers in a file, without those of system headers.
[[nodiscard]] Facts extractFacts(const frontend::ParsedFile& file);

} // namespace jackdaw::calls
