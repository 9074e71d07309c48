#pragma once

#include <set>
#include <span>
#include <string>

#include "model/goal.hpp"

namespace jackdaw::suite {

/// Names each test, and states its purpose, after a goal that it alone meets. Then puts the tests
/// in the order of the source. `taken` holds the names in use, and gains the new ones.
void describe(const Program& program, std::span<const Goal> goals, std::vector<TestCase>& tests,
              std::set<std::string>& taken);

/// `wanted`, or else that with the first free number after it.
[[nodiscard]] std::string claimName(const std::string& wanted, std::set<std::string>& taken);

} // namespace jackdaw::suite
