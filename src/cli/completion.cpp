// The shells' scripts hold no list of options: they ask `jackdaw complete`.

#include <map>
#include <memory>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/completion_tree.hpp"

namespace jackdaw {
namespace embedded {
std::string_view bashCompletion();
std::string_view fishCompletion();
std::string_view zshCompletion();
} // namespace embedded

namespace {

/// What may stand in place of the last of `words`. With nothing, the shell offers files.
std::vector<std::string> candidatesFor(const CLI::App& program,
                                       const std::vector<std::string>& words) {
    const CLI::App* command = &program;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (words[i] == "--") {
            return {};
        }
        for (const CLI::App* child : listedCommands(*command)) {
            command = child->get_name() == words[i] ? child : command;
        }
    }
    const bool isOption = words.back().starts_with('-');
    const std::string previous = words.size() > 1 ? words[words.size() - 2] : "";
    std::vector<std::string> names;
    for (const CLI::Option* option : listedOptions(*command)) {
        if (previous.starts_with('-') && option->check_name(previous) &&
            option->get_items_expected_max() > 0) {
            return choicesOf(*option);
        }
        if (isOption) {
            std::ranges::transform(option->get_lnames(), std::back_inserter(names),
                                   [](const std::string& name) { return "--" + name; });
        } else if (option->get_positional()) {
            std::ranges::copy(choicesOf(*option), std::back_inserter(names));
        }
    }
    std::ranges::transform(listedCommands(*command), std::back_inserter(names),
                           [](const CLI::App* child) { return child->get_name(); });
    return names;
}

void printCandidates(const CLI::App& program, std::vector<std::string> words) {
    words.resize(std::max<std::size_t>(words.size(), 1));
    // In a list such as "branch,mc", only the last item is completed.
    const std::string done = words.back().substr(0, words.back().rfind(',') + 1);
    for (const std::string& name : candidatesFor(program, words)) {
        if ((done + name).starts_with(words.back())) {
            fmt::print("{}{}\n", done, name);
        }
    }
}

} // namespace

void addCompletionCommands(CommandLine& line) {
    static const std::map<std::string, std::string_view> scripts = {
        {"bash", embedded::bashCompletion()},
        {"fish", embedded::fishCompletion()},
        {"zsh", embedded::zshCompletion()}};
    const auto shell = std::make_shared<std::string>();
    CLI::App& command =
        *line.app.add_subcommand("completion", "Print a shell's script for tab completion");
    command.add_option("SHELL", *shell, "The shell")->required()->check(CLI::IsMember(scripts));
    command.callback([shell] { fmt::print("{}", scripts.at(*shell)); });

    line.app.add_subcommand("complete")->group("")->callback([&line] {
        printCandidates(line.app, line.compilerFlags);
    });
    line.app.add_subcommand("manual-page")->group("")->callback([&line] {
        fmt::print("{}", manualPage(line.app));
    });
}

} // namespace jackdaw
