#pragma once

#include <CLI/CLI.hpp>

#include "pipeline/gen/options.hpp"

namespace jackdaw {

inline void addExistingSuiteOptions(CLI::App& command, gen::SuiteCommands& commands) {
    const auto add = [&](const char* name, std::string& text, const char* help) {
        return command.add_option(name, text, help)
            ->type_name("COMMAND")
            ->check([](const std::string& given) { return given.empty() ? "it is empty" : ""; });
    };
    CLI::Option* build = add("--build", commands.build,
                             "Builds your existing tests with $CC and $CXX, so that they count");
    CLI::Option* run = add("--run", commands.run, "Runs those tests, and exits 0 when they pass");
    build->needs(run);
    run->needs(build);
}

} // namespace jackdaw
