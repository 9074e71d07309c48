#pragma once

#include <gmock/gmock.h>

#include "harness/workspace.hpp"

namespace jackdaw {

inline constexpr std::string_view valveSource = R"(struct valve { int limit; int last; };

int clamp(struct valve *valve, int flow)
{
    if (flow > valve->limit)
        return valve->last = valve->limit;
    return 7;
}

int share(unsigned total, unsigned parts)
{
    if (total == 12345)
        return -1;
    return total / parts > 3;
}
)";

/// A folder with valve.c, in which suites for branches go to `out`.
class SuiteWorkspace : public Workspace {
public:
    SuiteWorkspace() { write("valve.c", valveSource); }

    CommandResult gen(std::vector<std::string> more = {},
                      const std::string& file = "valve.c") const {
        more.insert(more.begin(), {"gen", file, "-o", "out", "--goals", "branch", "-j", "1"});
        return jackdaw(std::move(more));
    }

    void replace(const std::string& file, std::string_view old, std::string_view now) const {
        std::string text = read(file);
        write(file, text.replace(text.find(old), old.size(), now));
    }

    [[nodiscard]] std::string tests() const { return read("out/test_valve.c"); }
    [[nodiscard]] bool has(const std::string& file) const { return fs::exists(path() / file); }
};

MATCHER_P2(ends, status, text, "") {
    *result_listener << "status " << arg.status << "\n" << arg.output << arg.errors;
    return arg.status == status && (arg.output + arg.errors).find(text) != std::string::npos;
}

} // namespace jackdaw
