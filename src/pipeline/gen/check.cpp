#include "pipeline/gen/check.hpp"

#include <fmt/format.h>

#include "pipeline/credit/existing_tests.hpp"
#include "pipeline/gen/completion.hpp"
#include "pipeline/gen/conclusion.hpp"
#include "pipeline/gen/gates.hpp"
#include "pipeline/gen/kept_unit.hpp"
#include "system/interrupt.hpp"

namespace jackdaw::gen {
namespace {

void checkUnit(UnitRun& run, const Unit& unit, const Options& options, const store::Folder& folder,
               unsigned jobs) {
    run.review = reviewUnit(unit, run.kept, folder, jobs, false);
    if (std::ranges::any_of(run.review.tests,
                            [&](const HeldTest& test) { return hasNewRules(unit, test); })) {
        run.review.notes.emplace_back("the rules in jackdaw.toml have changed since some tests "
                                      "were written: run jackdaw gen");
    }
    // A kept test that breaks the rules as they are now must not pass for sound.
    for (HeldTest& test : run.review.tests) {
        if (test.failure.empty() && hasNewRules(unit, test) &&
            !run.review.renewals.contains(test.kept.name)) {
            test.failure = "it does not keep the rules of jackdaw.toml";
            test.features.clear();
        }
    }
    complete(run, options, folder, jobs, false);
    const std::string fixture = "fixture_" + run.kept.stem + ".h";
    if (run.outcome && !folder.wrote(fixture, run.outcome->files.at(fixture))) {
        run.outcome->report.notes.push_back(folder.nameOf(fixture) +
                                            " is out of date for make: run jackdaw gen");
    }
}

} // namespace

ExitStatus runCheck(Options options) {
    catchInterrupts();
    const std::vector<Threshold> thresholds = thresholdsOf(options.gates);
    const store::Folder folder(options.out);
    if (folder.kept().units.empty()) {
        throw InputError({options.out}, "there are no kept tests here",
                         "run jackdaw gen first, or name the folder that it wrote");
    }
    options.settings = findSettings(folder, true);
    const auto optionsOf = [&](const UnitRun& run) {
        return recordedOptions(run.kept, options, thresholds);
    };
    std::vector<UnitRun> runs;
    for (const store::KeptUnit& kept : folder.kept().units) {
        runs.push_back({sourceOf(kept.source, folder), kept});
    }
    loadUnits(runs, withKeptSources({}, folder), options, optionsOf);
    measureExistingTests(runs, options, folder);
    forEachUnit(runs, options.jobs, [&](UnitRun& run, const Unit& unit, unsigned jobs) {
        checkUnit(run, unit, optionsOf(run), folder, jobs);
    });
    std::size_t tests = 0;
    std::size_t passed = 0;
    for (const UnitRun& run : runs) {
        if (run.outcome) {
            tests += run.outcome->report.tests.size();
            passed += std::ranges::count(run.outcome->report.tests, "", &TestReport::failure);
        }
    }
    const ExitStatus status = conclude(runs, optionsOf(runs[0]), folder);
    fmt::print("{} passed, {} failed\n", passed, tests - passed);
    return status;
}

} // namespace jackdaw::gen
