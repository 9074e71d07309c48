#include <gmock/gmock.h>

#include "harness/workspace.hpp"
#include "store/kept.hpp"
#include "system/json.hpp"

namespace jackdaw::store {
namespace {

/// `released` holds a suite as 0.1.0 wrote it, without the copies of the runtime. Never renew it.
TEST(ReleasedSuite, OpensWholeAndKeepsItsTests) {
    const Workspace work;
    work.copy("tests/store/released");
    const std::string text = work.read("out/kept.json");
    const Kept kept = decodeKept(text, "kept.json");
    for (const auto& change : nlohmann::json::diff(nlohmann::json::parse(text),
                                                   nlohmann::json::parse(encodeKept(kept)))) {
        EXPECT_EQ(change.at("op"), "add") << change.dump();
    }

    const CommandResult result = work.jackdaw({"gen", "valve.c", "-o", "out", "-j", "1"});
    ASSERT_EQ(result.status, 0) << result.errors;
    ASSERT_EQ(kept.units.at(0).tests.size(), 3);
    for (const KeptTest& test : kept.units[0].tests) {
        std::string lines;
        for (const std::string& line : test.text) {
            lines += line + "\n";
        }
        EXPECT_THAT(work.read("out/test_valve.c"), testing::HasSubstr(lines));
    }
}

} // namespace
} // namespace jackdaw::store
