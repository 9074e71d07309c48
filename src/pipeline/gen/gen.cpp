#include "pipeline/gen/gen.hpp"

#include <optional>

#include <fmt/format.h>

#include "engine/budget.hpp"
#include "pipeline/gen/report_files.hpp"
#include "pipeline/gen/summary.hpp"
#include "report/terminal.hpp"
#include "suite/describe.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "system/interrupt.hpp"
#include "system/parallel.hpp"

namespace jackdaw::gen {
namespace {

/// Units that share a stem get their folder's name before it.
std::vector<std::string> stemsOf(const std::vector<SourceFile>& units) {
    std::vector<std::string> stems;
    std::set<std::string> taken;
    for (const SourceFile& unit : units) {
        const std::string stem = emit::safeStem(unit.path);
        const bool isShared = std::ranges::count(units, stem, [](const SourceFile& any) {
                                  return emit::safeStem(any.path);
                              }) > 1;
        stems.push_back(suite::claimName(
            isShared
                ? emit::safeStem(unit.path.parent_path().filename().string() + "_" + stem + ".c")
                : stem,
            taken));
    }
    return stems;
}

/// What became of one unit: its part of OUT, or an error, or nothing when it has no goals.
struct Attempt {
    std::optional<Outcome> outcome;
    std::exception_ptr error;
    std::vector<std::string> functions;
};

Attempt attempt(const SourceFile& source, const std::string& stem, const Options& options,
                frontend::Linker& linker, unsigned jobs) {
    const double started = engine::now();
    Attempt result;
    try {
        const Unit unit = loadUnit(source, stem, options, linker);
        for (const Goal& goal : functionGoals(unit.program)) {
            result.functions.push_back(unit.program.functions[goal.function].name);
        }
        if (!unit.goals.empty()) {
            result.outcome = summarise(unit, generate(unit, {}, options, jobs, started), options,
                                       fs::weakly_canonical(fs::absolute(options.out)));
        }
    } catch (const Interrupted&) {
        throw;
    } catch (const std::exception&) {
        result.error = std::current_exception();
    }
    return result;
}

void requireSomethingToTest(const Project& project, const Options& options,
                            const std::vector<Attempt>& attempts) {
    std::vector<std::string> known;
    for (const Attempt& any : attempts) {
        known.insert(known.end(), any.functions.begin(), any.functions.end());
    }
    const auto failed =
        std::ranges::find_if(attempts, [](const Attempt& any) { return any.error != nullptr; });
    if (failed != attempts.end() && std::ranges::none_of(attempts, [](const Attempt& any) {
            return any.outcome.has_value();
        })) {
        std::rethrow_exception(failed->error);
    }
    const Place place{project.units.size() == 1 ? displayName(project.units[0].path)
                                                : options.project.database};
    if (known.empty()) {
        throw InputError(
            place, "there is no function to test",
            "if a macro switches the code on, define it after `--`, as in `-- -DNAME`");
    }
    for (const std::string& name : options.functions) {
        if (std::ranges::count(known, name) == 0) {
            throw InputError(place, fmt::format("there is no function \"{}\"", name),
                             suggestion(name, known));
        }
    }
}

/// One unit that cannot be handled costs only that unit.
ExitStatus reportFailure(const std::exception_ptr& error, UnitReport& report) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& cause) {
        report.failure = cause.what();
        fmt::print(stderr, "{} has no tests: {}\n", report.file, report.failure);
        return dynamic_cast<const InputError*>(&cause) != nullptr ? ExitStatus::BadInput
                                                                  : ExitStatus::OwnFault;
    }
}

} // namespace

ExitStatus runGen(const Options& options) {
    catchInterrupts();
    const Project project = loadProject(options.project);
    const std::vector<std::string> stems = stemsOf(project.units);
    frontend::Linker linker(project.sources);
    std::vector<Attempt> attempts(project.units.size());
    const auto jobsForEach = std::max(1U, options.jobs / static_cast<unsigned>(attempts.size()));
    forEachInParallel(attempts.size(), options.jobs, [&](std::size_t index, unsigned /*lane*/) {
        attempts[index] = attempt(project.units[index], stems[index], options, linker, jobsForEach);
    });
    if (options.onProgress) {
        options.onProgress({});
    }
    requireSomethingToTest(project, options, attempts);

    ExitStatus status = ExitStatus::Done;
    emit::Files files;
    std::vector<emit::SuiteUnit> suites;
    std::vector<UnitReport> reports;
    for (std::size_t index = 0; index < attempts.size(); ++index) {
        if (std::optional<Outcome>& outcome = attempts[index].outcome) {
            fmt::print("{}\n", report::terminalReport(outcome->report));
            files.merge(outcome->files);
            suites.push_back(outcome->suite);
            reports.push_back(std::move(outcome->report));
        } else if (attempts[index].error) {
            reports.push_back({.file = displayName(project.units[index].path)});
            status = std::max(status, reportFailure(attempts[index].error, reports.back()));
        }
    }
    const fs::path out = fs::weakly_canonical(fs::absolute(options.out));
    files.merge(emit::commonFiles(out, suites));
    files.merge(reportFiles(reports, options));
    for (const auto& [name, text] : files) {
        writeFile(out / name, text);
    }
    fmt::print("Run the tests with: make -C {} test\n", options.out);
    return status;
}

} // namespace jackdaw::gen
