#pragma once

#include "pipeline/exit_status.hpp"
#include "pipeline/gen/unit_run.hpp"

namespace jackdaw::gen {

/// Parses each unit, with the options that `optionsOf` gives for it. Throws the first error when
/// no unit parses, and InputError when jackdaw.toml names a function that the project lacks.
void loadUnits(std::vector<UnitRun>& runs, const std::vector<SourceFile>& sources,
               const Options& options, const std::function<Options(const UnitRun&)>& optionsOf);

/// Does a stage for each unit that has parsed, in parallel. `stage` is told how many cores it has.
void forEachUnit(std::vector<UnitRun>& runs, unsigned jobs,
                 const std::function<void(UnitRun&, const Unit&, unsigned jobs)>& stage);

/// The jackdaw.toml of the working folder, or the one that OUT was made with. `check` prefers that.
[[nodiscard]] Settings findSettings(const store::Folder& folder, bool prefersRecorded);

/// Prints each unit's results, writes the reports and applies the gates.
[[nodiscard]] ExitStatus conclude(std::vector<UnitRun>& runs, const Options& options,
                                  const store::Folder& folder);

void printNextSteps(const Options& options);

} // namespace jackdaw::gen
