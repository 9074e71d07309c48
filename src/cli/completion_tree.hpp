#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

namespace jackdaw {

/// The commands that `--help` lists. CLI11 keeps a group of options as a nameless command.
inline std::vector<const CLI::App*> listedCommands(const CLI::App& parent) {
    return parent.get_subcommands(
        [](const CLI::App* any) { return !any->get_name().empty() && !any->get_group().empty(); });
}

/// The options and arguments that `--help` lists, those of groups included.
inline std::vector<const CLI::Option*> listedOptions(const CLI::App& command) {
    std::vector<const CLI::Option*> options =
        command.get_options([](const CLI::Option* any) { return !any->get_group().empty(); });
    for (const CLI::App* group :
         command.get_subcommands([](const CLI::App* any) { return any->get_name().empty(); })) {
        std::ranges::copy_if(listedOptions(*group), std::back_inserter(options),
                             [&](const CLI::Option* any) { return any != group->get_help_ptr(); });
    }
    return options;
}

/// The values that an option allows, from a type name such as "TEXT:{all,auto}". Empty for any.
inline std::vector<std::string> choicesOf(const CLI::Option& option) {
    const std::string type = option.get_type_name();
    const std::size_t start = type.find('{');
    return start == std::string::npos
               ? std::vector<std::string>()
               : CLI::detail::split(type.substr(start + 1, type.find('}') - start - 1), ',');
}

/// The manual page of `program` and all its commands, in roff.
[[nodiscard]] std::string manualPage(const CLI::App& program);

} // namespace jackdaw
