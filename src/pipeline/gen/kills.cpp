#include "pipeline/gen/kills.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace jackdaw::gen {

void confirmKills(const Program& program, engine::Workers& workers, std::span<TestCase> tests) {
    const auto isKill = [&](Feature feature) { return feature >= program.edgeCount(); };
    std::vector<search::TaskResult> results = workers.run(tests.size(), [&](std::size_t index) {
        const TestCase& test = tests[index];
        return std::ranges::none_of(test.features, isKill)
                   ? search::Task{}
                   : search::Task{.kind = search::TaskKind::Judge,
                                  .function = test.input.target(),
                                  .tests = {test}};
    });
    for (std::size_t index = 0; index < tests.size(); ++index) {
        if (results[index].tests.empty()) {
            std::erase_if(tests[index].features, isKill);
        } else {
            tests[index].features = std::move(results[index].tests[0].features);
        }
    }
}

std::vector<Goal> mutantsBehindStubs(const Program& program, std::span<const Goal> goals,
                                     std::span<const search::Candidate> inputs) {
    std::map<Feature, Liberty> least;
    for (const search::Candidate& candidate : inputs) {
        const Liberty liberty = libertyOf(program, candidate.input);
        for (const Feature feature : candidate.features) {
            Liberty& known = least.try_emplace(feature, liberty).first->second;
            known = std::min(known, liberty);
        }
    }
    std::set<std::uint32_t> functions;
    for (const auto& [feature, liberty] : least) {
        if (feature < program.edgeCount() && liberty == Liberty::Divert) {
            functions.insert(program.conditions[program.conditionOfEdge[feature]].function);
        }
    }
    std::vector<Goal> mutants;
    std::ranges::copy_if(goals, std::back_inserter(mutants), [&](const Goal& goal) {
        return goal.kind == GoalKind::Mutation && functions.contains(goal.function);
    });
    return mutants;
}

} // namespace jackdaw::gen
