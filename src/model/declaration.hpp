#pragma once

#include <string>
#include <vector>

#include "model/program.hpp"

namespace jackdaw {

/// Before the address, in the name of a stub for a call to a fixed address.
inline constexpr std::string_view fixedFunctionPrefix = "function_at_";

/// The head of a definition with the signature of `function`, such as `int name(char *text)`.
[[nodiscard]] std::string functionHead(const Program& program, std::uint32_t function,
                                       const std::string& name,
                                       const std::vector<std::string>& parameters);

/// The declaration that makes a C99 inline function's definition an external one.
[[nodiscard]] std::string externalDefinition(const Function& function);

} // namespace jackdaw
