#pragma once

#include <string>

#include "project/cross/c_tokens.hpp"

namespace jackdaw {

/// One line of C that stands for an assembly statement, given what is between its brackets.
/// Instructions that only compute become their equivalents. Any others become a call of an
/// undefined function, such as `asm_mrs_primask`, which tests then script and check as a stub.
[[nodiscard]] std::string cForAssembly(CTokens statement);

} // namespace jackdaw
