#include "pipeline/gen/conclusion.hpp"

#include <fmt/format.h>

#include "pipeline/gen/acceptance.hpp"
#include "pipeline/gen/gates.hpp"
#include "pipeline/gen/kept_unit.hpp"
#include "pipeline/gen/own_tests.hpp"
#include "pipeline/gen/register_rules.hpp"
#include "pipeline/gen/report_files.hpp"
#include "pipeline/gen/shards.hpp"
#include "pipeline/integration/joined_unit.hpp"
#include "pipeline/log/field_log.hpp"
#include "report/terminal.hpp"
#include "support/text.hpp"
#include "system/parallel.hpp"

namespace jackdaw::gen {
namespace {

/// Whether a C file that this run has not parsed has text that `fits`: one of `sources`, or one
/// below the folder of jackdaw.toml.
bool isElsewhere(const std::function<bool(const std::string&)>& fits,
                 const std::vector<UnitRun>& runs, const std::vector<SourceFile>& sources,
                 const Options& options) {
    const auto mentions = [&](const fs::path& file) {
        return file.extension() == ".c" && fs::is_regular_file(file) &&
               std::ranges::none_of(
                   runs, [&](const UnitRun& run) { return run.unit && run.source.path == file; }) &&
               fits(readFile(file));
    };
    if (std::ranges::any_of(sources, mentions, &SourceFile::path)) {
        return true;
    }
    for (fs::recursive_directory_iterator entry(options.settings.path.parent_path(),
                                                fs::directory_options::skip_permission_denied);
         entry != fs::recursive_directory_iterator(); ++entry) {
        if (entry->path().filename().string().starts_with('.') ||
            (entry->is_directory() && fs::exists(entry->path() / "jackdaw.h"))) {
            entry.disable_recursion_pending();
        } else if (mentions(entry->path())) {
            return true;
        }
    }
    return false;
}

void requireKnownFunctions(const std::vector<UnitRun>& runs, const std::vector<SourceFile>& sources,
                           const Options& options) {
    const Settings& settings = options.settings;
    std::vector<std::string> known;
    for (const UnitRun& run : runs) {
        if (run.unit) {
            std::ranges::transform(run.unit->program.functions, std::back_inserter(known),
                                   &Function::name);
        }
    }
    std::vector<Setting> names = boundFunctions(options);
    std::ranges::transform(settings.functions, std::back_inserter(names), &FunctionSettings::name);
    std::ranges::transform(settings.justifications, std::back_inserter(names), &Excuse::function);
    std::ranges::transform(settings.waivers, std::back_inserter(names), &Excuse::function);
    for (const Setting& name : names) {
        if (std::ranges::count(known, name.text) == 0 &&
            !isElsewhere([&](const std::string& text) { return callsByName(text, name.text); },
                         runs, sources, options)) {
            throw InputError(settings.placeOf(name),
                             fmt::format("there is no function \"{}\"", name.text),
                             suggestion(name.text, known));
        }
    }
}

void requireKnownRegisters(const std::vector<UnitRun>& runs, const std::vector<SourceFile>& sources,
                           const Options& options) {
    for (const RegisterSettings& wanted : options.settings.registers) {
        const std::string& name = wanted.name.text;
        std::vector<std::string> known;
        bool isUsed = false;
        for (const UnitRun& run : runs) {
            if (run.unit) {
                const Program& program = run.unit->program;
                isUsed |= std::ranges::count(program.registerRules, name, &RegisterRule::name) != 0;
                std::ranges::move(registerNamesNear(program, name), std::back_inserter(known));
            }
        }
        if (!isUsed &&
            !isElsewhere([&](const std::string& text) { return mayUseRegister(text, name); }, runs,
                         sources, options)) {
            throw InputError(options.settings.placeOf(wanted.name),
                             fmt::format("the code uses no register or volatile \"{}\"", name),
                             suggestion(name, known));
        }
    }
}

ExitStatus reportFailure(const std::exception_ptr& error, UnitReport& report) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& cause) {
        report.failure = cause.what();
        fmt::print(stderr, "{} was not tested: {}\n", report.file, report.failure);
        return dynamic_cast<const InputError*>(&cause) != nullptr ? ExitStatus::BadInput
                                                                  : ExitStatus::OwnFault;
    }
}

std::string failedTestsOf(const UnitRun& run, const store::Folder& folder) {
    std::string text = describeFailures(run.review, folder.nameOf("test_" + run.kept.stem + ".c"));
    for (const TestReport& test : run.review.ownTests) {
        if (!test.failure.empty()) {
            text += fmt::format("{}: {} fails\n  {}\n\n",
                                Place{folder.nameOf(test.file), test.line}.text(), test.name,
                                fmt::join(split(test.failure, '\n'), "\n  "));
        }
    }
    return text;
}

} // namespace

void loadUnits(std::vector<UnitRun>& runs, const std::vector<SourceFile>& sources,
               const Options& options, const std::function<Options(const UnitRun&)>& optionsOf) {
    frontend::Linker linker(sources);
    forEachInParallel(runs.size(), options.jobs, [&](std::size_t index, unsigned /*lane*/) {
        UnitRun& run = runs[index];
        run.attempt([&] { // The source of integration tests is only a name in their folder.
            run.unit = run.kept.plan.sources.empty()
                           ? loadUnit(run.source, run.kept.stem, optionsOf(run), linker)
                           : loadJoinedUnit(basisOf(run.kept.plan, run.source.path.parent_path()),
                                            run.kept.stem, options);
        });
    });
    rethrowIfAllFailed(runs);
    requireKnownFunctions(runs, sources, options);
    requireKnownRegisters(runs, sources, options);
}

void forEachUnit(std::vector<UnitRun>& runs, unsigned jobs,
                 const std::function<void(UnitRun&, const Unit&, unsigned jobs)>& stage) {
    const std::vector<std::size_t> order = largestFirst(runs);
    const auto share = static_cast<unsigned>(
        std::max<std::size_t>(1, jobs / std::max<std::size_t>(1, runs.size())));
    forEachInParallel(runs.size(), jobs, [&](std::size_t index, unsigned /*lane*/) {
        if (UnitRun& run = runs[order[index]]; run.unit) {
            const Unit& unit = *run.unit;
            run.attempt([&] { stage(run, unit, share); });
        }
    });
}

void printNextSteps(const Options& options) {
    fmt::print("Read the report in: {}\n", (fs::path(options.out) / "report.html").string());
    fmt::print("Run the tests with: make -C {} test\n", options.out);
}

Settings findSettings(const store::Folder& folder, bool prefersRecorded) {
    const fs::path recorded = folder.path() / folder.kept().settings;
    return readSettings(fs::is_regular_file(recorded) &&
                                (prefersRecorded || !fs::exists(settingsFileName))
                            ? recorded
                            : settingsFileName);
}

ExitStatus conclude(std::vector<UnitRun>& runs, const Options& options,
                    const store::Folder& folder) {
    ExitStatus status = ExitStatus::Done;
    std::vector<UnitReport> reports;
    std::string misses;
    for (UnitRun& run : runs) {
        if (run.unit && !run.unit->leftOut.empty()) {
            status = std::max(status, ExitStatus::BadInput);
        }
        if (run.outcome) {
            fmt::print("{}\n", report::terminalReport(run.outcome->report));
            misses += failedTestsOf(run, folder);
            reports.push_back(std::move(run.outcome->report));
        } else if (run.error) {
            reports.push_back({.file = displayName(run.source.path)});
            status = std::max(status, reportFailure(run.error, reports.back()));
        }
    }
    for (const auto& [name, text] : reportFiles(reports, options)) {
        writeFile(folder.path() / name, text);
    }
    misses += missedGates(options.gates, reports);
    fmt::print("{}", misses);
    return std::max(status, misses.empty() ? ExitStatus::Done : ExitStatus::GateMissed);
}

} // namespace jackdaw::gen
