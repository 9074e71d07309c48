#include "e2e/suite.hpp"

namespace jackdaw {

class Case : public testing::TestWithParam<const char*> {};

/// llvm-cov, and not Jackdaw's own report, says what the suite covers.
TEST_P(Case, GetsAPassingSuiteThatCoversEveryBranchAndCondition) {
    const fs::path file = fs::path("tests/cases") / GetParam() += ".c";
    const std::string name = file.filename();
    Suite suite;
    suite.copy(file);
    suite.write("side_effects.canary", "");
    suite.generate({name, "--goals", "branch,mcdc", "-j1"});
    suite.write("jackdaw-tests/side_effects.canary", "");

    const CommandResult run = suite.makeTest(
        {"CC=clang-19",
         "EXTRA_CFLAGS=-fprofile-instr-generate=%m.profraw -fcoverage-mapping -fcoverage-mcdc"});
    ASSERT_EQ(run.status, 0) << run.output << run.errors;
    const CommandResult exported = suite.run(
        {"sh", "-c",
         R"(llvm-profdata-19 merge jackdaw-tests/*.profraw -o profile && llvm-cov-19 export -summary-only -instr-profile=profile "$0" "$1")",
         "jackdaw-tests/build/test_" + file.stem().string(), name});
    const Json totals = Json::parse(exported.output).at("data").at(0).at("totals");
    EXPECT_GT(totals["branches"]["count"], 0);
    EXPECT_EQ(totals["branches"]["notcovered"], 0);
    EXPECT_EQ(totals["mcdc"]["notcovered"], 0);
    for (const fs::path& folder : {suite.path(), suite.path() / "jackdaw-tests"}) {
        EXPECT_TRUE(fs::exists(folder / "side_effects.canary"));
        EXPECT_FALSE(fs::exists(folder / "side_effects.litter"));
    }
}

INSTANTIATE_TEST_SUITE_P(Gen, Case,
                         testing::Values("bitfields", "flex_array", "fnptr_table", "gbk_comments",
                                         "nan_float", "right_triangle", "side_effects",
                                         "static_local", "variadic", "constructs/aliasing",
                                         "constructs/contexts", "constructs/heap",
                                         "constructs/linked_list", "constructs/main_loop",
                                         "constructs/matrices", "constructs/old_style",
                                         "constructs/state_machine", "constructs/stubs",
                                         "constructs/system_calls", "constructs/unions"),
                         [](const auto& test) { return fs::path(test.param).filename().string(); });

} // namespace jackdaw
