#pragma once

#include "model/test_case.hpp"
#include "model/test_record.hpp"

namespace jackdaw::emit {

/// A test case by the names of `program`. Its checks follow those of each `ensure`, in their order.
[[nodiscard]] TestRecord recordOf(const Program& program, const TestCase& test);

/// How the statement starts that guards objects against change.
inline constexpr std::string_view unchangedStatement = "MUST_NOT_CHANGE(";

} // namespace jackdaw::emit
