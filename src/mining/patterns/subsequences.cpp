#include "mining/patterns/subsequences.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "mining/patterns/collector.hpp"

namespace jackdaw::mining {

std::span<const Step> momentAt(std::span<const Step> steps, std::size_t at) {
    std::size_t begin = at;
    while (steps[begin].simultaneous) {
        --begin;
    }
    do {
        ++at;
    } while (at < steps.size() && steps[at].simultaneous);
    return steps.subspan(begin, at - begin);
}

bool momentIncludes(std::span<const Step> whole, std::span<const Step> part) {
    return std::ranges::includes(whole, part, {}, &Step::item, &Step::item);
}

bool isSubsequence(std::span<const Step> part, std::span<const Step> whole) {
    while (!part.empty() && part.size() <= whole.size()) {
        const auto wanted = momentAt(part, 0);
        const auto offered = momentAt(whole, 0);
        part = part.subspan(momentIncludes(offered, wanted) ? wanted.size() : 0);
        whole = whole.subspan(offered.size());
    }
    return part.empty();
}

double subsequencesOf(std::span<const Step> steps) {
    std::unordered_map<ItemId, double> endingWith;
    double total = 0;
    for (const Step& step : steps) {
        if (!step.simultaneous) {
            total += total + 1 - std::exchange(endingWith[step.item], total + 1);
        }
    }
    return total;
}

std::vector<Patterns::Family> closedAmong(std::span<const Patterns::Family> rivals,
                                          const Patterns& patterns) {
    std::vector<std::pair<std::vector<Step>, Patterns::Family>> longestFirst;
    for (const Patterns::Family& rival : rivals) {
        longestFirst.emplace_back(patterns.stepsTo(rival.last), rival);
    }
    std::ranges::sort(longestFirst, std::greater(), [](auto& p) { return p.first.size(); });
    std::vector<Patterns::Family> closed;
    auto keptEnd = longestFirst.begin();
    for (auto& rival : longestFirst) {
        if (std::none_of(longestFirst.begin(), keptEnd, [&](const auto& kept) {
                return kept.second.support >= rival.second.support * (1 - supportTolerance) &&
                       isSubsequence(rival.first, kept.first);
            })) {
            closed.push_back(rival.second);
            std::swap(*keptEnd++, rival);
        }
    }
    return closed;
}

} // namespace jackdaw::mining
