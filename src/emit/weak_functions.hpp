#pragma once

#include <string>

#include "model/program.hpp"

namespace jackdaw::emit {

/// The `#include`s of a unit, between C that lets each test say whether a weak function is present.
[[nodiscard]] std::string withWeakFunctions(const Program& program, const std::string& includes);

} // namespace jackdaw::emit
