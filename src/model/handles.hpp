#pragma once

#include <set>
#include <string>

#include "model/program.hpp"

namespace jackdaw {

/// The linked functions that take a pointer to an incomplete type which no real function makes.
/// No test could give them an argument that works, so they are better stubs.
[[nodiscard]] std::set<std::string> linkedWithoutHandle(const Program& program);

} // namespace jackdaw
