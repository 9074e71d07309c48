#include <memory>

#include "cli/commands.hpp"
#include "cli/gate_options.hpp"
#include "cli/project_options.hpp"
#include "pipeline/gen/check.hpp"
#include "pipeline/init.hpp"

namespace jackdaw {

void addCheckCommand(CommandLine& line) {
    const auto options = std::make_shared<gen::Options>();
    CLI::App& command = *line.app.add_subcommand(
        "check", "Run and measure the kept tests and your own, without searching");
    command.add_option("out", options->out, "The folder of the suite")
        ->type_name("OUT")
        ->capture_default_str();
    addGateOptions(command, options->gates);
    addJobsOption(command, options->jobs);
    command.footer("Example:\n  jackdaw check --fail-under branch=100 --fail-on-findings");
    command.callback([&line, options] { line.status = gen::runCheck(*options); });
}

void addInitCommand(CommandLine& line) {
    line.app.add_subcommand("init", "Write a commented jackdaw.toml")->callback(runInit);
}

} // namespace jackdaw
