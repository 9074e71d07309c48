#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "usage/suite.hpp"

namespace jackdaw::usage {

/// One test as a file of results has it: by name, or by its steps.
struct Verdict {
    std::string name;
    std::vector<std::string> steps;   ///< States, the source first, or else stimuli.
    std::vector<std::string> stimuli; ///< Beside states, to tell parallel arcs apart.
    bool failed = false;
    std::size_t failedStep = 0; ///< From 1; zero when that is not known.
    double count = 1;
    unsigned line = 0;
};

/// Reads JUnit XML, a suite's output, `usage gen`'s JSON with verdicts added, or a CSV of paths.
/// Skipped tests are left out.
[[nodiscard]] std::vector<Verdict> readVerdicts(const std::filesystem::path& path,
                                                std::vector<std::string>& notes);

struct Outcome {
    Verdict verdict;
    std::optional<TestId> id; ///< Unset for a test that Jackdaw did not draw.
    std::vector<ArcId> arcs;  ///< Of the chain. Empty for an extra test.
};

/// Finds each test's walk. Throws InputError for a test that is not one of this model.
[[nodiscard]] std::vector<Outcome> traceVerdicts(const UsageModel& model,
                                                 std::vector<Verdict> verdicts,
                                                 const std::string& file,
                                                 std::vector<std::string>& notes);

} // namespace jackdaw::usage
