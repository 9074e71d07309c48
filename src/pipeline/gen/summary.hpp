#pragma once

#include "pipeline/gen/generation.hpp"

namespace jackdaw::gen {

/// A unit's part of OUT.
struct Outcome {
    UnitReport report;
    emit::SuiteUnit suite;
    emit::Files files;
};

/// Writes out the tests and the reproducers, and says what became of each goal.
[[nodiscard]] Outcome summarise(const Unit& unit, const Generated& generated,
                                const Options& options, const std::filesystem::path& out);

} // namespace jackdaw::gen
