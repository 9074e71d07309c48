#pragma once

#include <span>

#include "mutate/session.hpp"
#include "mutate/verdict.hpp"

namespace jackdaw::mutate {

/// Sets aside each survivor whose function optimises to the same code as the original's, under the
/// flags of the first unit that holds it.
void setAsideEquivalents(std::span<JudgedMutant> mutants, std::span<const InstrumentedUnit> units);

} // namespace jackdaw::mutate
