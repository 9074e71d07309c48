#include "pipeline/mutate.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "mutate/equivalence.hpp"
#include "mutate/instrumented_tree.hpp"
#include "mutate/report.hpp"
#include "mutate/suite.hpp"
#include "mutate/suppressions.hpp"
#include "mutate/wrapper.hpp"
#include "pipeline/version.hpp"
#include "project/project.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "system/git_diff.hpp"

namespace jackdaw {
namespace mutate {
namespace {

constexpr std::size_t mostMutants = 200'000;

/// The files under test, and which of their mutants the user wants judged.
class Selection {
public:
    explicit Selection(const MutateOptions& options) : changedSince_(options.changedSince) {
        for (const SourceFile& unit : loadProject({.files = options.files}).units) {
            targets.push_back(unit.path);
            sources[unit.path] = readFile(unit.path);
            if (changedSince_) {
                changed_[unit.path] = linesChangedSince(displayName(unit.path), *changedSince_);
            }
        }
    }

    std::vector<fs::path> targets;
    Sources sources;

    [[nodiscard]] bool holds(const Mutant& mutant) const {
        const auto lines = changed_.find(mutant.file);
        return sources.contains(mutant.file) &&
               (lines == changed_.end() || lines->second.lower_bound(mutant.line) !=
                                               lines->second.upper_bound(mutant.endLine));
    }

    [[noreturn]] void refuseForNoMutants() const {
        throw InputError({targets.size() == 1 ? displayName(targets.front()) : ""},
                         changedSince_
                             ? "there are no mutants on the lines changed since " + *changedSince_
                             : "there are no mutants, or all of them are suppressed",
                         "name a file whose functions compute something in this build");
    }

    void requireUnchanged() const {
        for (const auto& [file, text] : sources) {
            if (readFile(file) != text) {
                throw InputError({displayName(file)},
                                 "this file changed while its mutants were judged",
                                 "run the command again once it stays as it is");
            }
        }
    }

private:
    std::optional<std::string> changedSince_;
    std::map<std::string, std::set<unsigned>> changed_;
};

void buildWithMutants(const std::string& command, const std::vector<std::string>& environment) {
    if (const CommandResult result = run(shellCommand(command, environment)); result.status != 0) {
        throw InputError(
            {},
            fmt::format("the build failed (exit status {}){}", result.status, lastLinesOf(result)),
            "make the --build command pass, also with the unit compiled by clang-19");
    }
}

void requireCompiled(const std::vector<fs::path>& targets,
                     std::span<const InstrumentedUnit> units) {
    for (const fs::path& target : targets) {
        if (std::ranges::none_of(units, [&](const InstrumentedUnit& unit) {
                return std::ranges::count(unit.targetsRead, target.string()) > 0;
            })) {
            throw InputError({displayName(target)},
                             "the build did not compile this file with CC or CXX: it ignores them, "
                             "or took its objects for current",
                             "use a command such as 'make clean all CC=\"$CC\"', or give CMake a "
                             "new build folder");
        }
    }
}

std::vector<JudgedMutant> mutantsToJudge(const std::vector<InstrumentedUnit>& units,
                                         const Selection& selection,
                                         const Suppressions& suppressions) {
    std::vector<JudgedMutant> mutants;
    for (Mutant& mutant : distinctMutants(units)) {
        const std::optional<std::string> reason = suppressions.reasonFor(mutant);
        const bool wanted = selection.holds(mutant) && !reason;
        mutants.push_back(
            {std::move(mutant), wanted ? Verdict::Open : Verdict::Ignored, reason.value_or("")});
    }
    if (std::ranges::count(mutants, Verdict::Open, &JudgedMutant::verdict) == 0) {
        selection.refuseForNoMutants();
    }
    if (mutants.size() > mostMutants) {
        throw InputError(
            {},
            fmt::format("{} mutants are more than the limit of {}", mutants.size(), mostMutants),
            "name fewer files at a time");
    }
    return mutants;
}

std::vector<JudgedMutant> judgeSuite(const MutateOptions& options, const Selection& selection) {
    const Suppressions suppressions(selection.targets, "jackdaw.toml");
    const InstrumentedTree tree(selection.targets);
    const std::vector<std::string> environment = wrapperEnvironment(tree.session());
    Suite suite(tree.session(), shellCommand(options.run, environment));
    fmt::print(stderr, "building with mutants\n");
    buildWithMutants(options.build, environment);
    // Commands such as `make test` compile as well, so the units are known only after a run.
    suite.record();
    const std::vector<InstrumentedUnit> units = tree.session().units();
    requireCompiled(selection.targets, units);
    std::vector<JudgedMutant> mutants = mutantsToJudge(units, selection, suppressions);
    if (std::ranges::none_of(mutants, [&](auto& judged) { return suite.reaches(judged.mutant); })) {
        throw InputError({}, "the suite passes without running any code that has mutants",
                         "make --run start the programs that --build makes");
    }
    fmt::print(
        stderr, "judging {}\n",
        counted(std::ranges::count(mutants, Verdict::Open, &JudgedMutant::verdict), "mutant"));
    suite.judge(mutants, options.jobs,
                [](const std::string& line) { fmt::print(stderr, "{}\n", line); });
    selection.requireUnchanged();
    setAsideEquivalents(mutants, units);
    std::erase_if(mutants,
                  [&](const JudgedMutant& judged) { return !selection.holds(judged.mutant); });
    return mutants;
}

} // namespace
} // namespace mutate

ExitStatus runMutate(const MutateOptions& options) {
    const mutate::Selection selection(options);
    const std::vector<mutate::JudgedMutant> mutants = mutate::judgeSuite(options, selection);
    const fs::path report = fs::path(options.out) / "mutation.json";
    fmt::print("{}", mutate::terminalReport(mutants, selection.sources));
    std::fflush(stdout);
    writeFile(report, mutate::jsonReport(mutants, selection.sources, version()));
    fmt::print(stderr, "wrote {}\n", report.string());
    if (mutate::scoreOf(mutants).percent() < options.failUnder) {
        fmt::print(stderr, "the score is under {}%\n", options.failUnder);
        return ExitStatus::GateMissed;
    }
    return ExitStatus::Done;
}

ExitStatus runMutateCompiler(const std::vector<std::string>& words) {
    return static_cast<ExitStatus>(mutate::runWrapper(words));
}

} // namespace jackdaw
