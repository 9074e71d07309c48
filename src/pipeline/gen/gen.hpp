#pragma once

#include "pipeline/exit_status.hpp"
#include "pipeline/gen/options.hpp"

namespace jackdaw::gen {

/// Replays what OUT holds, fills its gaps, writes the reports and prints a summary.
[[nodiscard]] ExitStatus runGen(Options options);

} // namespace jackdaw::gen
