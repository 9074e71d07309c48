#include "cli/project_options.hpp"

#include "system/parallel.hpp"

namespace jackdaw {

void addProjectOptions(CLI::App& command, ProjectOptions& options) {
    command.add_option("files", options.files, "C files; with none, every C file of -p")
        ->type_name("FILE.c");
    command
        .add_option("-p,--database", options.database,
                    "compile_commands.json or its folder, or a Keil or IAR project")
        ->type_name("DB");
    command
        .add_option("--configuration", options.configuration,
                    "The Keil target or IAR configuration; the first by default")
        ->type_name("NAME");
    command.footer("Compiler flags go last, after --, as in: -- -Iinclude -DNDEBUG");
}

void addJobsOption(CLI::App& command, unsigned& jobs) {
    constexpr unsigned mostJobs = 1024;
    jobs = availableCores();
    command.add_option("-j,--jobs", jobs, "How many cores to use; all by default")
        ->type_name("N")
        ->check(CLI::Range(1U, mostJobs).description(""));
}

} // namespace jackdaw
