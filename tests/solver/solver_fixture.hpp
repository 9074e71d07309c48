#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "harness/workspace.hpp"

namespace jackdaw {

using nlohmann::json;

class Solver : public testing::Test {
protected:
    void generate(const std::string& file, const std::string& goals) {
        const CommandResult result = space.jackdaw({"gen", file, "--goals", goals, "-j", "1"});
        ASSERT_EQ(result.status, 0) << result.errors;
        unit = json::parse(space.read("jackdaw-tests/report.json"))["units"][0];
    }

    /// Such as "infeasible: why", or "covered".
    [[nodiscard]] std::string verdictOn(unsigned line, const std::string& text) const {
        for (const json& goal : unit["uncovered"]) {
            if (goal["line"] == line && goal["text"] == text) {
                return goal["status"].get<std::string>() + ": " + goal["note"].get<std::string>();
            }
        }
        return "covered";
    }

    Workspace space;
    json unit;
};

} // namespace jackdaw
