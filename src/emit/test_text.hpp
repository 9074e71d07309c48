#pragma once

#include <string>
#include <vector>

#include "model/test_case.hpp"
#include "model/test_record.hpp"

namespace jackdaw::emit {

/// What a line of a test holds, when it is not one of the case's checks.
inline constexpr std::uint32_t unchangedLine = none - 1;

/// One test as C.
struct TestText {
    std::string name;
    std::string text; ///< From its comment to its closing brace and newline.
    /// For each line: the index of its check, `unchangedLine`, or `none`. The checks of `ensure`
    /// come first in a record, and have no index.
    std::vector<std::uint32_t> checkOfLine;
    TestRecord record;
};

[[nodiscard]] TestText textOf(TestRecord record);
[[nodiscard]] TestText textOf(const Program& program, const TestCase& test);

} // namespace jackdaw::emit
