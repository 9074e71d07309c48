#pragma once

#include "pipeline/review/review.hpp"

namespace jackdaw::gen {

/// What a kept test that passes can claim of a fresh run of its input: `observed`, with only the
/// checks that the test makes too. Empty when the test may do something else than that input.
[[nodiscard]] std::optional<TestCase> asKept(const Unit& unit, const Review& review,
                                             const TestRecord& kept, TestCase observed);

} // namespace jackdaw::gen
