#pragma once

#include <CLI/CLI.hpp>

#include "project/project.hpp"

namespace jackdaw {

/// Adds `FILE.c...` and `-p`, and tells of `--` in the help. The words after `--` never reach
/// CLI11: the command copies `CommandLine::compilerFlags` into `options.flags`.
void addProjectOptions(CLI::App& command, ProjectOptions& options);

/// Adds `-j`, and sets `jobs` to its default: every core.
void addJobsOption(CLI::App& command, unsigned& jobs);

} // namespace jackdaw
