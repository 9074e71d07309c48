#pragma once

#include "pipeline/review/review.hpp"

/// What the kept file remembers of a log, so that a run without the log can report on it.
namespace jackdaw::gen {

/// `mined` has the log's name, uses and items, and `reached` the features that its uses show.
[[nodiscard]] store::KeptField recordOfFieldUse(const Program& program, const FieldReport& mined,
                                                const std::vector<bool>& reached);

/// Gives `report` its section on field use, with today's lines and tests. A record that was made
/// of other code is dropped instead, with a note.
void reportFieldUse(const Unit& unit, store::KeptField& record, const std::vector<HeldTest>& tests,
                    UnitReport& report);

} // namespace jackdaw::gen
