#include "pipeline/gen/gen.hpp"

#include <fmt/format.h>

#include "pipeline/gen/acceptance.hpp"
#include "pipeline/gen/conclusion.hpp"
#include "pipeline/gen/gates.hpp"
#include "pipeline/gen/kept_unit.hpp"
#include "pipeline/gen/review_cache.hpp"
#include "suite/describe.hpp"
#include "support/text.hpp"
#include "system/interrupt.hpp"
#include "system/parallel.hpp"

namespace jackdaw::gen {
namespace {

/// A kept unit keeps its stem. New units that share one get their folder's name before it.
std::vector<UnitRun> runsOf(const std::vector<SourceFile>& units, const store::Folder& folder) {
    std::map<fs::path, const store::KeptUnit*> kept;
    std::set<std::string> taken;
    for (const store::KeptUnit& unit : folder.kept().units) {
        const fs::path path = sourceOf(unit.source, folder).path;
        // A file that has moved takes its tests along.
        const auto heir = std::ranges::find(
            units, path.filename(), [](const SourceFile& any) { return any.path.filename(); });
        if (fs::exists(path)) {
            kept[path] = &unit;
        } else if (heir != units.end()) {
            kept.try_emplace(heir->path, &unit);
        }
        taken.insert(unit.stem);
    }
    std::vector<UnitRun> runs;
    for (const SourceFile& unit : units) {
        std::string stem = emit::safeStem(unit.path);
        if (taken.contains(stem) || std::ranges::count(units, stem, [](const SourceFile& any) {
                                        return emit::safeStem(any.path);
                                    }) > 1) {
            stem = emit::safeStem(
                fmt::format("{}_{}.c", unit.path.parent_path().filename().string(), stem));
        }
        runs.push_back({unit, kept.contains(unit.path)
                                  ? *kept[unit.path]
                                  : store::KeptUnit{suite::claimName(stem, taken)}});
    }
    return runs;
}

void requireSomethingToTest(const Options& options, const std::vector<UnitRun>& runs) {
    std::vector<std::string> known;
    bool hasGoals = false;
    for (const UnitRun& run : runs) {
        if (run.unit) {
            hasGoals = hasGoals || !run.unit->goals.empty() || !run.kept.tests.empty();
            for (const Goal& goal : functionGoals(run.unit->program)) {
                known.push_back(run.unit->program.functions[goal.function].name);
            }
        }
    }
    for (const UnitRun& run : runs) {
        if (run.error && !hasGoals) {
            std::rethrow_exception(run.error);
        }
    }
    const Place place{runs.size() == 1 ? displayName(runs[0].source.path)
                                       : options.project.database};
    for (const std::string& name : options.functions) {
        if (!known.empty() && std::ranges::count(known, name) == 0) {
            throw InputError(place, fmt::format("there is no function \"{}\"", name),
                             suggestion(name, known));
        }
    }
    if (!hasGoals) {
        throw InputError(
            place, "there is no function to test",
            known.empty()
                ? "if a macro switches the code on, define it after `--`, as in `-- -DNAME`"
                : "jackdaw.toml skips them all");
    }
}

void requireSoundOptions(const Options& options, const store::Folder& folder) {
    for (const Threshold& threshold : thresholdsOf(options.gates)) {
        if (!options.measures(threshold.kind)) {
            throw InputError({"--fail-under"},
                             fmt::format("{} is not among the goals", nameOf(threshold.kind)),
                             "add it to --goals");
        }
    }
    std::vector<std::string> known;
    for (const store::KeptUnit& unit : folder.kept().units) {
        std::ranges::transform(unit.tests, std::back_inserter(known), &store::KeptTest::name);
    }
    for (const std::string& name : options.accepted) {
        if (std::ranges::count(known, name) == 0) {
            throw InputError({"--accept-only"}, fmt::format("there is no kept test \"{}\"", name),
                             suggestion(name, known));
        }
    }
    if (!folder.kept().files.contains("Makefile")) {
        folder.requireUnedited("Makefile");
    }
}

bool hasFailures(const UnitRun& run) {
    return std::ranges::any_of(run.review.tests,
                               [](const HeldTest& test) { return !test.failure.empty(); });
}

/// The kept units whose file no longer exists.
std::vector<store::KeptUnit> orphansOf(const std::vector<UnitRun>& runs,
                                       const store::Folder& folder) {
    std::vector<store::KeptUnit> orphans = folder.kept().units;
    std::erase_if(orphans, [&](const store::KeptUnit& unit) {
        return fs::exists(sourceOf(unit.source, folder).path) ||
               std::ranges::any_of(runs,
                                   [&](const UnitRun& run) { return run.kept.stem == unit.stem; });
    });
    return orphans;
}

std::string describeOrphans(const std::vector<store::KeptUnit>& orphans, const Options& options,
                            const store::Folder& folder) {
    std::string text;
    for (const store::KeptUnit& unit : orphans) {
        text += fmt::format("{} no longer exists, so {} its {}:\n",
                            displayName(sourceOf(unit.source, folder).path),
                            options.acceptsAll ? "this removes" : "--accept would remove",
                            counted(unit.tests.size(), "test"));
        for (const store::KeptTest& test : unit.tests) {
            text += "  " + test.name + "\n";
        }
        text += "\n";
    }
    return text;
}

/// Prints what fails, and returns whether the run must stop for the user's word on it.
bool mustAsk(const std::vector<UnitRun>& runs, const std::string& orphans, const Options& options,
             const store::Folder& folder) {
    if (options.acceptsAll || !options.accepted.empty()) {
        for (const UnitRun& run : runs) {
            if (run.review.isEdited && hasFailures(run)) {
                folder.requireUnedited("test_" + run.kept.stem + ".c");
            }
        }
        fmt::print("{}", orphans);
        return false;
    }
    std::string text = orphans;
    for (const UnitRun& run : runs) {
        text += describeFailures(run.review, folder.nameOf("test_" + run.kept.stem + ".c"));
    }
    if (!text.empty()) {
        fmt::print("{}Nothing was changed. Mend the code or, if the new results are right, run "
                   "this again with\n--accept, or with --accept-only TEST.\n",
                   text);
    }
    return !text.empty();
}

void save(const std::vector<UnitRun>& runs, const std::vector<store::KeptUnit>& removed,
          const Options& options, store::Folder& folder) {
    std::map<std::string, store::KeptUnit> units;
    std::map<std::string, emit::SuiteUnit> suites;
    std::map<std::string, store::NewFile> files;
    std::set<std::string> renewed;
    std::ranges::transform(removed, std::inserter(renewed, renewed.end()), &store::KeptUnit::stem);
    for (const UnitRun& run : runs) {
        if (run.outcome) {
            const std::string& stem = run.kept.stem;
            renewed.insert(stem);
            units[stem] = run.kept;
            suites[stem] = run.outcome->suite;
            for (const auto& [name, text] : run.outcome->files) {
                // Other units may need the support for Unity after this one has gone.
                files[name] = {text, name.starts_with("unity/support/") ? "*" : stem};
            }
        }
    }
    for (const store::KeptUnit& unit : folder.kept().units) {
        if (!renewed.contains(unit.stem)) {
            units[unit.stem] = unit;
            suites[unit.stem] = suiteOf(unit, folder);
        }
    }
    store::Kept next;
    next.settings = options.settings.path.lexically_relative(folder.path());
    std::vector<emit::SuiteUnit> all;
    for (auto& [stem, unit] : units) {
        next.units.push_back(std::move(unit));
        all.push_back(suites[stem]);
    }
    for (const auto& [name, text] : emit::commonFiles(folder.path(), all)) {
        files[name] = {text};
    }
    folder.update(std::move(next), files, renewed);
    for (const UnitRun& run : runs) {
        if (run.outcome && !run.review.isEdited &&
            std::ranges::all_of(run.outcome->report.tests, &std::string::empty,
                                &TestReport::failure)) {
            rememberReview(run.review, run.kept, run.outcome->report, folder);
        }
    }
}

void fill(UnitRun& run, const Options& options, const store::Folder& folder, unsigned jobs) {
    if (run.review.isEdited) {
        run.review.notes.push_back(fmt::format(
            "test_{0}.c was edited, so it gets no new tests: move your changes to user_{0}.c, "
            "delete the file and run gen again",
            run.kept.stem));
    }
    complete(run, options, folder, jobs, !run.review.isEdited && !hasFailures(run));
}

} // namespace

ExitStatus runGen(Options options) {
    catchInterrupts();
    const Project project = loadProject(options.project);
    store::Folder folder(options.out);
    options.settings = findSettings(folder, false);
    requireSoundOptions(options, folder);
    std::vector<UnitRun> runs = runsOf(project.units, folder);
    const std::vector<store::KeptUnit> orphans = orphansOf(runs, folder);
    loadUnits(runs, withKeptSources(project.sources, folder), options,
              [&](const UnitRun& /*run*/) { return options; });
    requireSomethingToTest(options, runs);
    std::erase_if(runs, [&](const UnitRun& run) {
        return run.unit && run.unit->goals.empty() &&
               (run.kept.tests.empty() || !options.functions.empty());
    });

    const auto jobs = static_cast<unsigned>(
        std::max<std::size_t>(1, options.jobs / std::max<std::size_t>(1, runs.size())));
    const auto forEachUnit = [&](const std::function<void(UnitRun&, const Unit&)>& stage) {
        forEachInParallel(runs.size(), options.jobs, [&](std::size_t index, unsigned /*lane*/) {
            if (UnitRun& run = runs[index]; run.unit) {
                const Unit& unit = *run.unit;
                run.attempt([&] { stage(run, unit); });
            }
        });
    };
    forEachUnit([&](UnitRun& run, const Unit& unit) {
        run.review = reviewUnit(unit, run.kept, folder, jobs, true);
    });
    if (mustAsk(runs, describeOrphans(orphans, options, folder), options, folder)) {
        return ExitStatus::GateMissed;
    }
    std::vector<std::string> changes(runs.size());
    forEachUnit([&](UnitRun& run, const Unit& unit) {
        changes[&run - runs.data()] = acceptChanges(unit, run.review, options);
        fill(run, options, folder, jobs);
    });
    if (options.onProgress) {
        options.onProgress({});
    }
    if (!runs.empty() &&
        std::ranges::all_of(runs, [](const UnitRun& run) { return run.error != nullptr; })) {
        std::rethrow_exception(runs[0].error);
    }
    save(runs, options.acceptsAll ? orphans : std::vector<store::KeptUnit>{}, options, folder);
    for (const std::string& text : changes) {
        fmt::print("{}{}", text, text.empty() ? "" : "\n");
    }
    const ExitStatus status = conclude(runs, options, folder);
    fmt::print("Read the report in: {}\n", (fs::path(options.out) / "report.html").string());
    fmt::print("Run the tests with: make -C {} test\n", options.out);
    return std::max(status, orphans.empty() || options.acceptsAll ? ExitStatus::Done
                                                                  : ExitStatus::GateMissed);
}

} // namespace jackdaw::gen
