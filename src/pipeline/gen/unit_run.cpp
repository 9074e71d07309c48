#include "pipeline/gen/unit_run.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/budget.hpp"
#include "mutate/suppressions.hpp"
#include "pipeline/gen/callers.hpp"
#include "pipeline/gen/credit_record.hpp"
#include "pipeline/gen/excuses.hpp"
#include "pipeline/gen/kept_unit.hpp"
#include "pipeline/gen/own_kills.hpp"
#include "pipeline/gen/renewal.hpp"
#include "pipeline/gen/rules.hpp"
#include "pipeline/integration/joined_unit.hpp"
#include "pipeline/log/field_tests.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"
#include "system/interrupt.hpp"

namespace jackdaw::gen {
namespace {

/// What the outcome of a search for a function's goals depends on: its code and rules, and for a
/// static function those of its callers too.
std::vector<std::string> searchBasesOf(const Unit& unit, const Options& options) {
    const std::vector<Function>& functions = unit.program.functions;
    std::vector<std::uint64_t> sums(functions.size());
    for (std::uint32_t caller = 0; caller < functions.size(); ++caller) {
        for (const std::uint32_t reached : unit.program.reachableFrom(caller)) {
            if (reached == caller || functions[reached].isStatic || unit.program.hasSteps()) {
                sums[reached] += mixHash(functions[caller].hash, unit.ruleHashes[caller]);
            }
        }
    }
    std::vector<std::string> bases;
    bases.reserve(sums.size());
    for (const std::uint64_t sum : sums) {
        bases.push_back(store::hexadecimal(mixHash(sum, static_cast<unsigned>(options.flavour))));
    }
    return bases;
}

class Completion {
public:
    Completion(UnitRun& run, const Unit& unit, const Options& options, const store::Folder& folder)
        : run_(run), unit_(unit), review_(run.review), options_(options), folder_(folder),
          bases_(searchBasesOf(unit, options)), breaches_(breachGoals(unit.program, unit.targets)),
          effort_(fmt::format("seed {}, time {}, link {}, algorithm {}", options.seed,
                              options.seconds, static_cast<int>(options.link),
                              static_cast<int>(options.algorithm))) {
        for (const store::OpenGoal& goal : run.kept.open) {
            earlier_[goal.id] = goal;
        }
    }

    Outcome run(unsigned jobs, bool maySearch) {
        const double started = engine::now() - run_.seconds;
        existing_ = recallCredit(unit_, run_.kept.existing, !options_.existing.run.empty(),
                                 run_.creditNotes);
        if (!review_.isRecalled) {
            const engine::Budget all{.deadline = started + options_.seconds};
            creditOwnKills(unit_, review_, folder_, jobs,
                           options_.seconds > 0 ? all.share(0.3) : engine::Budget{});
        }
        const FieldReport field =
            maySearch ? addFieldTests(unit_, review_, options_, jobs, started) : FieldReport{};
        Generated generated{.usesRegisters = review_.usesRegisters};
        const std::size_t before = review_.tests.size() + review_.ownTests.size();
        seeksPaths_ = maySearch && options_.seeks(GoalKind::Path) && !arePathsSettled();
        if (maySearch) {
            Options sought = options_;
            std::erase_if(sought.goals,
                          [&](GoalKind kind) { return kind == GoalKind::Path && !seeksPaths_; });
            generated = generate(unit_, head(), sought, jobs, started);
        }
        const bool isSame = generated.tests.empty() && before == run_.kept.tests.size();
        generated.fewestTests = before == 0 ? generated.fewestTests : isSame ? run_.kept.fewest : 0;
        addTests(generated.tests);
        addFindings(generated.findings, maySearch);
        // Paths find their tests by input, in the order of the report.
        generated.tests.assign(review_.ownTests.size(), {});
        for (const HeldTest& test : review_.tests) {
            generated.tests.push_back({.input = test.input.value_or(Input{})});
        }
        generated.notes.insert(generated.notes.end(), review_.notes.begin(), review_.notes.end());
        generated.notes.insert(generated.notes.end(), run_.creditNotes.begin(),
                               run_.creditNotes.end());
        Outcome outcome = summarise(unit_, generated, testReports(), existing_, review_.ownText,
                                    options_, folder_.path());
        explainOpenGoals(outcome.report, maySearch);
        outcome.report.field = withTestsOfGaps(field, outcome.report);
        record(generated, outcome);
        run_.kept.seals =
            applyStatements(unit_, options_.settings, run_.kept.seals, outcome.report);
        if (!unit_.program.hasSteps()) {
            addStatementGoals(outcome.report);
        }
        return outcome;
    }

private:
    /// The record of an earlier search for a goal, in the same code.
    [[nodiscard]] const store::OpenGoal* earlierSearch(const Goal& goal) const {
        const auto found = earlier_.find(store::hexadecimal(goal.id));
        return found != earlier_.end() && found->second.code == bases_[goal.function]
                   ? &found->second
                   : nullptr;
    }

    [[nodiscard]] bool isSettled(const Goal& goal) const {
        const store::OpenGoal* earlier = earlierSearch(goal);
        return earlier != nullptr && (earlier->infeasible || earlier->effort == effort_);
    }

    [[nodiscard]] std::optional<std::string> suppressionOf(const Goal& goal) const {
        return goal.kind == GoalKind::Mutation
                   ? suppressions_.reasonFor(unit_.mutants[goal.subject])
                   : std::nullopt;
    }

    [[nodiscard]] bool arePathsSettled() const {
        std::set<std::string> settled;
        for (const auto& [id, goal] : earlier_) {
            const std::uint32_t function = unit_.program.findFunction(goal.function);
            if (goal.kind != nameOf(GoalKind::Path) || function == none ||
                goal.code != bases_[function] || goal.effort != effort_) {
                continue;
            }
            const std::string& name = goal.test;
            if (!name.empty() && std::ranges::none_of(review_.tests, [&](const HeldTest& test) {
                    return test.kept.name == name;
                })) {
                return false;
            }
            settled.insert(goal.function);
        }
        return std::ranges::all_of(unit_.targets, [&](std::uint32_t function) {
            return settled.contains(unit_.program.functions[function].name);
        });
    }

    [[nodiscard]] Head head() const {
        Head head{.usesRegisters = review_.usesRegisters};
        if (existing_) {
            head.shown = existing_->features;
        }
        for (const TestReport& test : testReports()) {
            head.shown.insert(head.shown.end(), test.features.begin(), test.features.end());
            head.names.insert(test.name);
        }
        for (const HeldTest& test : review_.tests) {
            if (test.input) {
                head.inputs.push_back(*test.input);
            }
        }
        for (const Goal& goal : unit_.goals) {
            if (isSettled(goal) || suppressionOf(goal)) {
                head.settled.insert(goal.id);
            }
        }
        std::ranges::copy_if(breaches_, std::back_inserter(head.breaches),
                             [&](const Goal& goal) { return !isSettled(goal); });
        for (const CallSite& site : unit_.callSites) {
            if (const Goal goal = goalOf(unit_.program, site); isSettled(goal)) {
                head.settled.insert(goal.id);
            }
        }
        return head;
    }

    /// A new test goes after those of field use and of its function, and no kept test moves.
    void addTests(const std::vector<TestCase>& fresh) {
        const std::vector<Function>& functions = unit_.program.functions;
        const auto placeOf = [&](const Input& input) {
            return input.step != 0 ? input.step : functions[input.target()].line;
        };
        std::vector<HeldTest>& tests = review_.tests;
        for (const TestCase& test : fresh) {
            const auto place = std::find_if(tests.rbegin(), tests.rend(), [&](const HeldTest& any) {
                return isFieldTest(any) ||
                       (any.input && placeOf(*any.input) <= placeOf(test.input));
            });
            tests.insert(place.base(),
                         holdTest(unit_, test, emit::textOf(unit_.program, test).text));
        }
    }

    /// A kept reproducer stays, unless a new one shows that its fault is a defect, or whose.
    void addFindings(std::vector<Finding>& findings, bool knowsCallers) const {
        for (Finding kept : review_.findings) {
            if (knowsCallers) {
                updateCaller(unit_, kept);
            }
            const auto same = std::ranges::find_if(
                findings, [&](const Finding& any) { return any.fault.isSameAs(kept.fault); });
            if (same == findings.end()) {
                findings.push_back(kept);
            } else if ((!kept.isPrecondition || same->isPrecondition) &&
                       (same->caller.empty() || !kept.caller.empty())) {
                *same = kept;
            }
        }
        std::ranges::stable_sort(findings, {}, [](const Finding& any) {
            return std::tuple(any.fault.line, any.fault.kind, any.fault.detail);
        });
    }

    /// The user's tests come first, so that a goal is credited to them.
    [[nodiscard]] std::vector<TestReport> testReports() const {
        std::vector<TestReport> tests = review_.ownTests;
        for (const HeldTest& test : review_.tests) {
            const std::vector<store::KeptCall>& calls = test.kept.input.calls;
            tests.push_back({test.kept.name, calls.empty() ? "" : calls.back().function,
                             "test_" + run_.kept.stem + ".c", test.line, test.text(),
                             test.input && setsPrivateState(unit_.program, *test.input),
                             test.features, test.failure});
            tests.back().marks = test.marks;
        }
        return tests;
    }

    store::OpenGoal& remember(const GoalReport& entry) {
        const Goal& goal = entry.goal;
        const std::string id = store::hexadecimal(goal.id);
        return earlier_[id] = {id,
                               std::string(nameOf(goal.kind)),
                               unit_.program.functions[goal.function].name,
                               bases_[goal.function],
                               effort_,
                               entry.status == GoalStatus::Infeasible,
                               entry.note};
    }

    void recall(GoalReport& entry, const UnitReport& report) const {
        const store::OpenGoal* earlier = earlierSearch(entry.goal);
        entry.note = "no test is known to cover it; jackdaw gen will search for one";
        if (earlier == nullptr) {
            return;
        }
        entry.goal.text = earlier->path.empty() ? entry.goal.text : earlier->path;
        const auto test = std::ranges::find(report.tests, earlier->test, &TestReport::name);
        if (earlier->test.empty()) {
            entry.status = earlier->infeasible ? GoalStatus::Infeasible : GoalStatus::Open;
            entry.note = earlier->note;
        } else if (test != report.tests.end() && test->failure.empty() &&
                   test->authorship != Authorship::User) {
            entry = {entry.goal,
                     GoalStatus::Covered,
                     {static_cast<std::uint32_t>(test - report.tests.begin())}};
        }
    }

    void explainOpenGoals(UnitReport& report, bool hasSearched) {
        for (GoalReport& entry : report.goals) {
            const bool isPath = entry.goal.kind == GoalKind::Path;
            if (isPath && seeksPaths_) {
                store::OpenGoal& record = remember(entry);
                record.test = entry.tests.empty() ? "" : report.tests[entry.tests[0]].name;
                record.path = entry.goal.text;
            } else if (entry.status == GoalStatus::Covered) {
                earlier_.erase(store::hexadecimal(entry.goal.id));
            } else if (const auto reason = suppressionOf(entry.goal)) {
                entry = {entry.goal, GoalStatus::Justified, {}, *reason};
            } else if (hasSearched && !isPath && !isSettled(entry.goal)) {
                explainAssume(entry, report);
                remember(entry);
            } else {
                recall(entry, report);
            }
        }
        for (const Goal& goal : hasSearched ? breaches_ : std::vector<Goal>{}) {
            remember({goal});
        }
        for (const CallSite& site : hasSearched ? unit_.callSites : std::vector<CallSite>{}) {
            remember({goalOf(unit_.program, site)});
        }
    }

    void explainAssume(GoalReport& entry, const UnitReport& report) const {
        const Function& function = unit_.program.functions[entry.goal.function];
        const FunctionSettings* wanted = options_.settings.of(function.name, unit_.source.path);
        const auto isUncalled = [&](const GoalReport& any) {
            return any.goal.kind == GoalKind::Function &&
                   any.goal.function == entry.goal.function && any.status != GoalStatus::Covered;
        };
        if (function.rules.assume != none && std::ranges::any_of(report.goals, isUncalled) &&
            std::ranges::count(report.findings, function.name, &FindingReport::function) == 0) {
            entry.status = GoalStatus::Open; // Anything can be proven from a false assume.
            entry.note =
                fmt::format("no input was found that satisfies the assume of {} at {}",
                            function.name, options_.settings.placeOf(wanted->assumes[0]).text());
        }
    }

    /// Records of goals that this run left out stay, as long as their code does.
    void record(const Generated& generated, Outcome& outcome) {
        store::KeptUnit& kept = run_.kept;
        recordSetUp(unit_, options_, folder_, kept);
        kept.registers = generated.usesRegisters;
        kept.fewest = generated.fewestTests;
        kept.open.clear();
        for (const auto& [id, goal] : earlier_) {
            const std::uint32_t function = unit_.program.findFunction(goal.function);
            if (function != none && goal.code == bases_[function]) {
                kept.open.push_back(goal);
            }
        }
        kept.findings.clear();
        for (const Finding& finding : generated.findings) {
            kept.findings.push_back(keptFindingOf(unit_.program, finding));
        }
        if (review_.isEdited) {
            std::vector<HeldTest> all;
            std::ranges::transform(kept.tests, std::back_inserter(all),
                                   [](const store::KeptTest& test) { return HeldTest{test}; });
            outcome.files["test_" + kept.stem + ".c"] = keptTestFile(unit_, all);
        } else {
            kept.tests.clear();
            std::ranges::transform(review_.tests, std::back_inserter(kept.tests), &HeldTest::kept);
        }
    }

    UnitRun& run_;
    const Unit& unit_;
    Review& review_;
    const Options& options_;
    const store::Folder& folder_;
    std::vector<std::string> bases_;
    std::vector<Goal> breaches_;
    std::string effort_;
    std::optional<ExistingTests> existing_;
    mutate::Suppressions suppressions_{unit_.program.hasSteps() ? std::vector<fs::path>{}
                                                                : std::vector{unit_.source.path},
                                       options_.settings.path};
    bool seeksPaths_ = false;
    std::map<std::string, store::OpenGoal> earlier_;
};

} // namespace

void UnitRun::attempt(const std::function<void()>& stage) {
    const double started = engine::now();
    try {
        if (!error) {
            stage();
        }
    } catch (const Interrupted&) {
        throw;
    } catch (const std::exception&) {
        error = std::current_exception();
    }
    seconds += engine::now() - started;
}

std::string messageOf(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& cause) {
        return cause.what();
    }
}

void rethrowIfAllFailed(const std::vector<UnitRun>& runs) {
    if (!runs.empty() &&
        std::ranges::all_of(runs, [](const UnitRun& run) { return run.error != nullptr; })) {
        std::rethrow_exception(runs[0].error);
    }
}

void complete(UnitRun& run, const Options& options, const store::Folder& folder, unsigned jobs,
              bool maySearch) {
    if (run.unit) {
        const Options own = run.unit->program.hasSteps() ? optionsForSteps(options) : options;
        run.outcome = Completion(run, *run.unit, own, folder).run(jobs, maySearch);
    }
}

} // namespace jackdaw::gen
