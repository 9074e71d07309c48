#include "suite/selection.hpp"

#include <algorithm>

namespace jackdaw::suite {
namespace {

search::Liberty libertyOf(const Program& program, const Input& input) {
    return divertsFunctions(program, input)   ? search::Liberty::Divert
           : setsPrivateState(program, input) ? search::Liberty::Private
                                              : search::Liberty::Public;
}

} // namespace

Cover select(const Program& program, std::span<const Goal> goals,
             std::span<const search::Candidate> pool, const std::vector<bool>& given, int nodes) {
    std::vector<search::Liberty> least(given.size(), search::Liberty::Divert);
    for (const search::Candidate& candidate : pool) {
        const search::Liberty liberty = libertyOf(program, candidate.input);
        for (const Feature feature : candidate.features) {
            least[feature] = std::min(least[feature], liberty);
        }
    }
    std::vector<Option> options;
    for (const search::Candidate& candidate : pool) {
        Option& option =
            options.emplace_back(Option{candidate.features, readingCost(program, candidate.input)});
        const search::Liberty liberty = libertyOf(program, candidate.input);
        // Any test may kill a mutant: kills are measured for too few inputs to rank them.
        std::erase_if(option.features, [&](Feature feature) {
            return least[feature] < liberty &&
                   (feature < program.edgeCount() || liberty == search::Liberty::Divert);
        });
        std::ranges::sort(option.features);
    }
    return minimumCover(goals, options, given, nodes);
}

std::vector<search::Candidate>
withDuties(const Program& program, std::span<const search::Candidate> pool, const Cover& cover) {
    std::vector<search::Candidate> chosen;
    std::vector<std::vector<Feature>> shown;
    std::vector<std::uint32_t> order = cover.chosen;
    std::ranges::stable_sort(order, {}, [&](std::uint32_t index) {
        return std::pair(libertyOf(program, pool[index].input),
                         readingCost(program, pool[index].input));
    });
    for (const std::uint32_t index : order) {
        chosen.push_back({pool[index].input});
        std::ranges::sort(shown.emplace_back(pool[index].features));
    }
    for (const Feature feature : cover.needed) {
        const std::uint32_t home =
            feature < program.edgeCount()
                ? program.conditions[program.conditionOfEdge[feature]].function
                : none;
        std::size_t keeper = chosen.size();
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            const bool isBetter =
                keeper == chosen.size() ||
                (chosen[i].input.target() == home && chosen[keeper].input.target() != home &&
                 libertyOf(program, chosen[i].input) == libertyOf(program, chosen[keeper].input));
            keeper = isBetter && std::ranges::binary_search(shown[i], feature) ? i : keeper;
        }
        chosen.at(keeper).features.push_back(feature);
    }
    return chosen;
}

} // namespace jackdaw::suite
