#pragma once

#include <optional>

#include "pipeline/gen/gates.hpp"
#include "pipeline/gen/unit.hpp"
#include "store/folder.hpp"

namespace jackdaw::gen {

/// How a unit was built and what was sought, so that a later run needs no command line for it.
void recordSetUp(const Unit& unit, const Options& options, const store::Folder& folder,
                 store::KeptUnit& kept);

/// `options` with the goals, the flavour and the link mode that were recorded, and with the goals
/// that `thresholds` ask about.
[[nodiscard]] Options recordedOptions(const store::KeptUnit& kept, Options options,
                                      std::span<const Threshold> thresholds);

/// Where a run's flags come from, and back, without the files that it named.
[[nodiscard]] store::KeptProject keptProjectOf(const ProjectOptions& options,
                                               const store::Folder& folder);
[[nodiscard]] ProjectOptions projectOptionsOf(const store::KeptProject& kept,
                                              const store::Folder& folder);

[[nodiscard]] SourceFile sourceOf(const store::KeptSource& kept, const store::Folder& folder);

/// The same for the integration tests of the folder `out`, and back. Files that are gone are
/// dropped.
[[nodiscard]] PlanBasis basisOf(const store::KeptPlan& kept, const fs::path& out);
[[nodiscard]] store::KeptPlan keptPlanOf(const PlanBasis& basis, const store::Folder& folder);

/// `sources`, then the other files that kept units were linked with, where they still exist.
[[nodiscard]] std::vector<SourceFile> withKeptSources(std::vector<SourceFile> sources,
                                                      const store::Folder& folder);

[[nodiscard]] emit::SuiteUnit suiteOf(const store::KeptUnit& kept, const store::Folder& folder);

/// The kind of goal that `nameOf` gives this name.
[[nodiscard]] std::optional<GoalKind> goalKindNamed(std::string_view name);

} // namespace jackdaw::gen
