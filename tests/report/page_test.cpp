#include <gtest/gtest.h>

#include "harness/workspace.hpp"
#include "subject.hpp"

namespace jackdaw {
namespace {

TEST(ReportPage, AReviewerCanReadItInChromium) {
    const Workspace workspace;
    const std::string name = "a <i>&amp door.c";
    workspace.write(name, awkwardSource);
    workspace.write("plain.c", "unsigned rest(unsigned n) { return 9 % n; }\n");
    workspace.write(
        "jackdaw.toml",
        "[[waive]]\nfunction = 'rest'\nkind = 'division-by-zero'\nreason = '<b>Never</b> zero'\n");
    const CommandResult generated =
        workspace.jackdaw({"gen", name, "plain.c", "--seed", "4711", "--", "-DBOARD=2"});
    ASSERT_EQ(generated.status, 0) << generated.errors;

    const CommandResult read = workspace.run(
        {"python3", "-B", repositoryPath("tests/report/read_report.py"), "jackdaw-tests", name});

    EXPECT_EQ(read.status, 0) << read.errors;
}

} // namespace
} // namespace jackdaw
