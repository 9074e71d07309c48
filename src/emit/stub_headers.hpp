#pragma once

#include <string>

#include "emit/host_copy.hpp"
#include "model/program.hpp"

namespace jackdaw::emit {

/// Whether this machine's C library defines a symbol.
[[nodiscard]] bool isLibcName(const std::string& name);

/// Includes the headers that declare the stubs, whose types are needed also once the unit has lost
/// a call and its `#include`. After a unit that still has them, it does nothing.
[[nodiscard]] std::string headersOfStubs(const Program& program, const HostCopy& copy);

} // namespace jackdaw::emit
