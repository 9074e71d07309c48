#pragma once

#include "toolchain/compiler.hpp"

namespace jackdaw::toolchain {

/// The arguments of armcc or iccarm as gcc would take them, after that compiler's defaults. An
/// option that has no such form stays as it is, and so is unknown. Other compilers' are unchanged.
[[nodiscard]] Words asGccArguments(Family family, const Words& arguments);

/// gcc's flags for a processor such as "Cortex-M4.fp", as Keil and IAR name it.
[[nodiscard]] Words processorFlagsOf(std::string_view name);

} // namespace jackdaw::toolchain
