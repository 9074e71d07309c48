#pragma once

#include <span>

#include "mutate/session.hpp"
#include "mutate/verdict.hpp"

namespace jackdaw::mutate {

struct ComparisonLimits {
    /// Of C to compile for each unit. Every mutant takes a copy of its function, the small first.
    std::size_t bytes = SIZE_MAX;
    double seconds = 0; ///< For each unit. Zero: no limit.
};

/// Sets aside each survivor whose function optimises to the same code as the original's, under the
/// flags of the first unit that holds it.
void setAsideEquivalents(std::span<JudgedMutant> mutants, std::span<const InstrumentedUnit> units,
                         ComparisonLimits limits = {});

} // namespace jackdaw::mutate
