#include "pipeline/mine.hpp"

#include <map>
#include <memory>

#include "cli/log_options.hpp"

namespace jackdaw {
namespace {

struct MineArguments {
    MineOptions options;
    PatternOptions patterns;
    bool withParameters = false;
    std::size_t top = 10;
    std::string order = "auto";
    std::string output;
};

/// An option whose value is one of some names.
template <class Value, class Target>
void addMineChoice(CLI::App& command, const std::string& name, Target& target,
                   const std::map<std::string, Value>& choices, const std::string& help) {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& choice : choices) {
        names.push_back(choice.first);
    }
    command
        .add_option_function<std::string>(
            name, [&target, choices](const std::string& value) { target = choices.at(value); },
            help)
        ->transform(CLI::IsMember(names, CLI::ignore_case));
}

void addReadingOptions(CLI::App& command, mining::LogRequest& log) {
    using mining::LogFormat;
    addMineChoice<LogFormat>(command, "--input", log.read.format,
                             {{"text", LogFormat::Text},
                              {"csv", LogFormat::Csv},
                              {"jsonl", LogFormat::JsonLines},
                              {"xes", LogFormat::Xes},
                              {"transactions", LogFormat::Transactions}},
                             "The log's format, if it is not recognised");
    command.add_option("--activity", log.read.activity,
                       "The operation's column; in text, its key or a regular expression");
    command.add_option("--message", log.read.message,
                       "A column of free text, whose templates are the operations");
    command.add_option("--useful", log.useful,
                       "A file of useful lines copied from the log; lines unlike them are dropped");
}

void addGroupingOptions(CLI::App& command, mining::LogRequest& log, const std::string& timeName) {
    using mining::DateOrder;
    mining::ReadOptions& read = log.read;
    command.add_option("--case", read.caseField,
                       "The column that names each use; in text, its key or a regular expression");
    const std::map<std::string, double> units{{"ms", 0.001}, {"s", 1},    {"m", 60},
                                              {"min", 60},   {"h", 3600}, {"d", 86400}};
    command.add_option("--gap", log.gapSeconds, "A longer pause starts a new use: 90, 5m, 2h")
        ->transform(CLI::AsNumberWithUnit(units).description(""))
        ->check(CLI::Range(1e-6, 1e9).description(""));
    command.add_option(timeName, read.time, "The time's column, or none to keep the file's order");
    command.add_option("--lifecycle", read.lifecycle,
                       "The column that says start or complete, or none to keep every event");
    addMineChoice<DateOrder>(command, "--date-order", read.dateOrder,
                             {{"dmy", DateOrder::DayMonthYear},
                              {"mdy", DateOrder::MonthDayYear},
                              {"ymd", DateOrder::YearMonthDay}},
                             "How to read 01/02/03");
}

CLI::App& addLogCommand(CLI::App& mine, const std::string& name, const std::string& help,
                        MineOptions& options) {
    CLI::App& command = *mine.add_subcommand(name, help);
    command.add_option("LOG", options.log.path, "The log, gzipped or not; - for standard input")
        ->required();
    std::map<std::string, MineFormat> formats{{"text", MineFormat::Text},
                                              {"json", MineFormat::Json}};
    if (name == "patterns") {
        formats["count"] = MineFormat::Count;
    }
    addMineChoice(command, "--format", options.format, formats, "Of the result");
    addReadingOptions(command, options.log);
    return command;
}

CLI::App& addUsesCommand(CLI::App& mine, const std::string& name, const std::string& help,
                         MineOptions& options) {
    CLI::App& command = addLogCommand(mine, name, help, options);
    addGroupingOptions(command, options.log, "--time,--time-column");
    return command;
}

void addPatternOptions(CLI::App& command, PatternOptions& patterns) {
    const auto positive = CLI::Range(1, 1'000'000'000).description("");
    command.add_option("--min-support", patterns.minSupport, "A count of uses, or a share: 5%");
    command.add_flag("--sequential", patterns.sequential, "Sequences instead of sets");
    command.add_flag("--closed", patterns.query.closed,
                     "Leave out patterns that a longer one with the same support contains");
    command.add_option("--top,--top-k", patterns.query.top, "Only this many, the most frequent")
        ->check(positive);
    CLI::Option* window =
        command.add_option("--window", patterns.window.size, "Only the last N uses")
            ->check(positive);
    command.add_option("--step", patterns.window.step, "Also report the window after every N uses")
        ->check(positive)
        ->needs(window);
    command.add_option("--limit", patterns.query.limit, "Refuse more patterns than this")
        ->check(positive)
        ->capture_default_str();
}

} // namespace

void addLogOptions(CLI::App& gen, gen::LogOptions& log) {
    const std::size_t before = gen.get_options().size();
    CLI::Option* path =
        gen.add_option("--log", log.request.path,
                       "Start with tests of what this log shows, by the bindings in jackdaw.toml")
            ->type_name("LOG");
    gen.add_option("--items", log.items, "How many of its most frequent sequences become tests")
        ->check(CLI::Range(1, 1000).description(""))
        ->capture_default_str();
    gen.add_option("--window", log.window,
                   "Mine only the last N uses (default: all; 200 with --paper)")
        ->check(CLI::Range(1, 1'000'000'000).description(""));
    gen.add_flag("--paper", log.followsPaper,
                 "Follow Liu and Wang: windowed itemsets and an adaptive GA");
    addReadingOptions(gen, log.request);
    addGroupingOptions(gen, log.request, "--time-column");
    const std::vector<CLI::Option*> all = gen.get_options();
    for (CLI::Option* option : std::span(all).subspan(before)) {
        option->group("Tests from a log");
        if (option != path) {
            option->needs(path);
        }
    }
}

void addMineCommand(CommandLine& line) {
    CLI::App& mine = *line.app.add_subcommand("mine", "Learn from logs what users really do");
    mine.require_subcommand(1);
    const auto given = std::make_shared<MineArguments>();
    MineOptions& options = given->options;

    addLogCommand(mine, "templates", "Turn free-text lines into templates", options)
        .callback([given] { mineTemplates(given->options, given->withParameters); })
        ->add_flag("--parameters", given->withParameters, "Also give each parameter's range");

    addLogCommand(mine, "clean", "Print the lines that are like those marked as useful", options)
        .callback([given] { mineClean(given->options); })
        ->get_option("--useful")
        ->required();

    addUsesCommand(mine, "summary", "Show a log's cases, activities and variants", options)
        .callback([given] { mineSummary(given->options, given->top); })
        ->add_option("--top", given->top, "How many variants and sequences to list")
        ->check(CLI::Range(0, 1'000'000).description(""))
        ->capture_default_str();

    CLI::App& patterns = addUsesCommand(mine, "patterns", "Find frequent patterns", options);
    addPatternOptions(patterns, given->patterns);
    patterns.callback([given] { minePatterns(given->options, given->patterns); });

    CLI::App& model = addUsesCommand(mine, "model", "Fit a model for `jackdaw usage`", options);
    model.add_option("--order", given->order, "How many earlier steps the next depends on")
        ->check(CLI::IsMember({"auto"}) | CLI::Range(1, 32))
        ->capture_default_str();
    model.add_option("-o,--output", given->output, "The model's CSV file")->required();
    model.callback([given] {
        const auto order = given->order == "auto"
                               ? std::nullopt
                               : std::optional<unsigned>(std::stoul(given->order, nullptr, 0));
        mineModel(given->options, order, given->output);
    });
}

} // namespace jackdaw
