#include "report/line_coverage.hpp"

#include <algorithm>
#include <set>

namespace jackdaw::report {
namespace {

/// Counts the tests that take some edges, or run a statement.
class EdgeTests {
public:
    explicit EdgeTests(const UnitReport& unit)
        : tests_(unit.program.edgeCount()), runs_(unit.program.markCount()) {
        for (std::size_t test = 0; test < unit.tests.size(); ++test) {
            add(test, unit.tests[test].features, unit.tests[test].marks);
        }
        // The user's suite outside OUT counts as one test.
        if (unit.existing) {
            add(unit.tests.size(), unit.existing->features, unit.existing->marks);
        }
    }

    [[nodiscard]] std::size_t running(const Goal& statement) const {
        return runs_[statement.subject];
    }

    [[nodiscard]] std::size_t evaluating(const Condition& condition) const {
        std::set<std::size_t> tests;
        for (std::uint32_t i = 0; i < condition.edgeCount; ++i) {
            const auto& more = tests_[condition.firstEdge + i];
            tests.insert(more.begin(), more.end());
        }
        return tests.size();
    }

    /// Of a goal that single edges meet.
    [[nodiscard]] std::size_t meeting(const Goal& goal) const {
        std::set<std::size_t> tests;
        for (const std::vector<Feature>& way : goal.ways) {
            tests.insert(tests_[way[0]].begin(), tests_[way[0]].end());
        }
        return tests.size();
    }

private:
    void add(std::size_t test, std::span<const Feature> features,
             std::span<const std::uint32_t> marks) {
        for (const Feature feature : features) {
            if (feature < tests_.size()) {
                tests_[feature].push_back(test);
            }
        }
        for (const std::uint32_t mark : marks) {
            ++runs_[mark];
        }
    }

    std::vector<std::vector<std::size_t>> tests_;
    std::vector<std::size_t> runs_;
};

} // namespace

LineCoverage lineCoverageOf(const UnitReport& unit) {
    const Program& program = unit.program;
    const EdgeTests edges(unit);
    LineCoverage coverage;
    const auto reach = [&](std::uint32_t line, std::size_t tests) -> LineHits& {
        LineHits& hits = coverage.lines[line];
        hits.tests = std::max(hits.tests, tests);
        return hits;
    };
    for (const GoalReport& report : unit.goals) {
        const Goal& goal = report.goal;
        const bool isCovered = report.status == GoalStatus::Covered;
        if (goal.kind == GoalKind::Function) {
            coverage.functions.push_back({&goal, isCovered ? edges.meeting(goal) : 0});
            reach(goal.line, coverage.functions.back().tests);
        } else if (goal.kind == GoalKind::Statement) {
            reach(goal.line, isCovered ? edges.running(goal) : 0);
        } else if (goal.kind == GoalKind::Branch) {
            // As with gcov, all the ways out of a switch belong to its own line.
            const Condition& condition = program.conditions[goal.subject];
            const std::size_t tests = isCovered ? edges.meeting(goal) : 0;
            reach(condition.line, edges.evaluating(condition)).branches.push_back({&goal, tests});
            reach(goal.line, tests);
        } else if (goal.kind == GoalKind::Mcdc) {
            const Decision& decision = program.decisions[goal.outcome];
            const Condition& first = program.conditions[std::ranges::min(decision.conditions)];
            reach(first.line, edges.evaluating(first))
                .conditions.push_back({&goal, isCovered ? 1U : 0U});
        }
    }
    return coverage;
}

std::size_t countHit(const std::vector<GoalHits>& goals) {
    return std::ranges::count_if(goals, [](const GoalHits& any) { return any.tests != 0; });
}

} // namespace jackdaw::report
