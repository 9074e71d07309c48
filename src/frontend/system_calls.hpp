#pragma once

#include "frontend/symbols.hpp"

namespace jackdaw::frontend {

/// Refuses, by name, each function whose inline assembly makes a system call. Its callers get a
/// stub in its place, and where it can have none they are refused too.
void refuseSystemCalls(Program& program, const Symbols& symbols);

} // namespace jackdaw::frontend
