#pragma once

#include <span>
#include <string>
#include <vector>

#include "emit/suite_files.hpp"

namespace jackdaw::emit {

/// Statements and checks are the user's own C; a title may be any text.
struct TestStep {
    std::string title;
    std::vector<std::string> statements;
    std::vector<std::string> checks; ///< Expressions.
};

struct StepTest {
    std::string name;
    std::string remark;
    std::vector<const TestStep*> steps;
};

/// Tests that go through numbered steps, and stop at the first that fails.
struct StepSuite {
    std::string origin; ///< What they were made from.
    std::vector<std::string> declarations;
    TestStep setUp;
    TestStep tearDown;
    std::vector<StepTest> tests;
};

/// A whole folder, with its Makefile. Each test prints its verdict, and the step that failed.
[[nodiscard]] Files stepSuiteFiles(const std::filesystem::path& out, const SuiteUnit& unit,
                                   const StepSuite& suite);

} // namespace jackdaw::emit
