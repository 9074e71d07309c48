#pragma once

#include "pipeline/gen/review.hpp"

namespace jackdaw::gen {

/// With `--log`, adds to a review the tests of field use that it lacks, before all other tests,
/// and the faults that field use shows. With a time limit it takes a part of the time that
/// `started` leaves.
[[nodiscard]] FieldReport addFieldTests(const Unit& unit, Review& review, const Options& options,
                                        unsigned jobs, double started);

/// Whether a test was written from a log.
[[nodiscard]] bool isFieldTest(const HeldTest& test);

/// Names, for all that field use never reaches, a test of the report that does.
[[nodiscard]] FieldReport withTestsOfGaps(FieldReport field, const UnitReport& report);

} // namespace jackdaw::gen
