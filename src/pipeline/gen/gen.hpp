#pragma once

#include "pipeline/exit_status.hpp"
#include "pipeline/gen/options.hpp"

namespace jackdaw::gen {

/// Writes a suite and its reports for each unit, and prints a summary.
[[nodiscard]] ExitStatus runGen(const Options& options);

} // namespace jackdaw::gen
