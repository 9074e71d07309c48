#include <gmock/gmock.h>

#include "harness/workspace.hpp"
#include "system/json.hpp"

namespace jackdaw::store {
namespace {

/// `released` holds a suite as 0.1.0 wrote it, without the copies of the runtime. Never renew it.
TEST(ReleasedSuite, OpensWholeAndKeepsItsTests) {
    const Workspace work;
    work.copy("tests/store/released");
    const nlohmann::json tests =
        nlohmann::json::parse(work.read("out/kept.json"))["units"][0]["tests"];
    ASSERT_EQ(tests.size(), 3);
    const auto requireEach = [&] {
        const CommandResult result = work.jackdaw({"gen", "valve.c", "-o", "out", "-j", "1"});
        ASSERT_EQ(result.status, 0) << result.errors;
        for (const nlohmann::json& test : tests) {
            std::string lines;
            for (const std::string line : test["text"]) {
                lines += line + "\n";
            }
            EXPECT_THAT(work.read("out/test_valve.c"), testing::HasSubstr(lines));
        }
    };
    requireEach();
    EXPECT_THAT(work.read("out/kept/valve.json"), testing::Not(testing::HasSubstr("CHECK_")));
    fs::remove(work.path() / "out/test_valve.c");
    requireEach();
}

} // namespace
} // namespace jackdaw::store
