#pragma once

#include "cli/commands.hpp"
#include "pipeline/log/field_log.hpp"

namespace jackdaw {

/// `--log` and the options that go with it. They read a log as those of `mine` do.
void addLogOptions(CLI::App& gen, gen::LogOptions& log);

} // namespace jackdaw
